package io.redolent.simulator;

import io.redolent.simulator.log.ChangeVector;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.LogWriter;
import io.redolent.simulator.log.Struct;
import io.redolent.simulator.log.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A connection, whose user and client id its transactions carry. */
public final class Session {
    final Database database;
    final LogWriter log;
    final int container;
    private final int number;
    private final String userName;
    private final String clientId;
    /** The transaction flags of 5.19 and 5.20: 1 DDL, 2 space management, 4 recursive. */
    int flags;

    private boolean announced;

    Session(Database database, LogWriter log, int container, int number, String userName, String clientId) {
        this.database = database;
        this.log = log;
        this.container = container;
        this.number = number;
        this.userName = userName;
        this.clientId = clientId;
    }

    public Transaction begin() {
        database.start();
        return new Transaction(this, false);
    }

    /** A small transaction that is written when it commits, as one record: redo, commit, then undo. */
    public Transaction beginPrivate() {
        database.start();
        return new Transaction(this, true);
    }

    /** Logs a begin whose XID is all zeros, which never gets a change or an end. It must not hold the position back. */
    public void beginWithZeroXid() {
        database.start();
        new UndoChain(this, new UndoSegments.Slot(0, 0, 0), false).begin();
    }

    /** 5.19 for the session's first transaction, and the shorter 5.20 for later ones. */
    ChangeVector attributes() {
        Format format = database.format;
        Struct id = format.struct(8).u16(2, 4000 + number);
        byte[] session = (format.version().atLeast(Version.V19) ? id.u32(4, number) : id.u16(0, number)).bytes();
        byte[] none = RowState.NULL;
        byte[] flagField = format.struct(6).u16(0, flags).bytes();
        byte[] release = format.word(format.version().code());
        byte[] audit = format.struct(format.version().atLeast(Version.V23) ? 8 : 4)
                .u32(0, 90_000L + number)
                .bytes();
        byte[] user = text(userName);
        if (announced) {
            return ChangeVector.marker(
                    5, 20, List.of(session, none, flagField, release, audit, none, text(clientId), user));
        }
        announced = true;
        List<byte[]> fields = new ArrayList<>(List.of(session, user, user, none));
        Stream.of("oracle", "host", "pts/1", "4242", "simulator").forEach(value -> fields.add(text(value)));
        Collections.addAll(fields, none, flagField, release, audit, text(clientId));
        return ChangeVector.marker(5, 19, fields);
    }

    private byte[] text(String value) {
        return database.settings.characterSet.encode(value);
    }
}
