package io.redolent.decoder.row;

import io.redolent.decoder.log.Incarnation;
import io.redolent.decoder.log.ReadPoint;
import io.redolent.decoder.log.RedoRecord;
import io.redolent.decoder.transaction.CaptureFilter;
import io.redolent.decoder.transaction.ChangeStore;
import io.redolent.decoder.transaction.Interest;
import io.redolent.decoder.transaction.Refusal;
import io.redolent.decoder.transaction.Transaction;
import io.redolent.decoder.transaction.TransactionBuilder;
import io.redolent.testing.Corpus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Feeds single records that Oracle wrote to the transaction and row stages, with every object captured. */
final class LoneRecords implements CaptureFilter, Layouts {
    static final int VERSION_19 = 0x13000000;

    final List<Refusal> losses = new ArrayList<>();

    private final TransactionBuilder builder = new TransactionBuilder(
            this,
            new ChangeStore(Long.MAX_VALUE, Path.of("")),
            () -> new ReadPoint(new Incarnation(0, 0), 0, List.of()),
            (interest, segment, refusal) -> losses.add(refusal),
            false);

    static byte[] bytes(String name) {
        try {
            String hex = Files.readString(Corpus.folder("real/records").resolve(name + ".hex"));
            return HexFormat.of().parseHex(hex.replaceAll("\\s", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    LoneRecords add(String... names) {
        for (String name : names) {
            add(bytes(name));
        }
        return this;
    }

    LoneRecords add(byte[] record) {
        builder.accept(RedoRecord.of(record, false, VERSION_19));
        return this;
    }

    /** None of the records commits, so this takes the transaction as it stands. */
    Transaction transaction() {
        return builder.open().takeOldest();
    }

    RowCursor rows(Transaction transaction) {
        RowCursor rows = new RowCursor();
        rows.openRows(transaction, this, 0);
        return rows;
    }

    @Override
    public boolean followsContainer(int containerId) {
        return true;
    }

    @Override
    public Interest ofObject(int objectId) {
        return Interest.CAPTURED;
    }

    @Override
    public Interest ofSegment(int dataObjectId) {
        return Interest.CAPTURED;
    }

    @Override
    public String describe(int objectId, int dataObjectId) {
        return "object " + objectId + " in segment " + dataObjectId;
    }

    @Override
    public RowLayout of(int id, boolean segment, boolean wasUnknown) {
        return RowLayout.UNKNOWN;
    }

    @Override
    public String describe(int id, boolean segment) {
        return "object " + id;
    }
}
