package io.redolent.decoder.dictionary;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.value.Numbers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that {@code dictionary-extract.sql} inserts in one transaction: a number from 1, and the next piece of
 * a {@link SealedText}.
 */
public final class ExtractReader {
    /** The script creates this table in SYS, where no ordinary user can create one or insert into one. */
    static final String TABLE_NAME = "REDOLENT_DICTIONARY";
    /** The object id of SYS.OBJ$, which is fixed when a database is created. So are the places of its first columns. */
    public static final int OBJECT_TABLE = 18;

    private static final int OBJECT_ID = 1;
    private static final int OWNER = 3;
    private static final int NAME = 4;
    private static final int PIECE_NUMBER = 1;
    private static final int PIECE = 2;

    private final SealedText text = new SealedText();
    private long pieces;
    private @Nullable RedoException fault;

    /** The object id of the extract table, if this change to SYS.OBJ$ creates it; else 0. */
    public static int createdTable(RowChange objectRow) {
        RowImage row = objectRow.after();
        byte[] name = TABLE_NAME.getBytes(US_ASCII);
        boolean created = objectRow.kind() == RowChange.Kind.INSERT
                && row.hasValue(OBJECT_ID)
                && row.hasValue(OWNER)
                && row.hasValue(NAME)
                && Arrays.equals(
                        name, 0, name.length, row.bytes(NAME), row.offset(NAME), row.offset(NAME) + row.length(NAME))
                && number(row, OWNER) == Codes.SYS;
        return created ? (int) number(row, OBJECT_ID) : 0;
    }

    public void add(RowChange change) {
        if (fault != null) {
            return;
        }
        try {
            RowImage row = change.after();
            if (change.kind() != RowChange.Kind.INSERT || !row.hasValue(PIECE_NUMBER) || !row.hasValue(PIECE)) {
                throw new RedoException("its table was changed other than by the script");
            }
            if (number(row, PIECE_NUMBER) != ++pieces) {
                throw new RedoException("piece " + pieces + " is missing");
            }
            text.add(row.bytes(PIECE), row.offset(PIECE), row.length(PIECE));
        } catch (RedoException e) {
            fault = e;
        }
    }

    /** Whether the pieces so far show that it is no later than this SCN. */
    boolean isAtOrBefore(Scn scn) {
        return text.isAtOrBefore(scn);
    }

    /** Throws unless the extract is whole and its checksum is right. */
    public Dictionary finish(Scn commitScn) {
        try {
            if (fault != null) {
                throw fault;
            }
            return text.finish();
        } catch (RedoException e) {
            throw new RedoException(
                    "The dictionary extract that commits at SCN " + commitScn + " cannot be used: " + e.getMessage()
                            + ". Run config-examples/dictionary-extract.sql again, and start after it.",
                    e);
        }
    }

    private static long number(RowImage row, int column) {
        return Numbers.toLong(row.bytes(column), row.offset(column), row.length(column));
    }
}
