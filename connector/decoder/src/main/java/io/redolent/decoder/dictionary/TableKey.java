package io.redolent.decoder.dictionary;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.row.RowImage;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns that identify a table's rows.
 *
 * @param columns in key order; one may be left out of {@link Table#columns()} by the selection
 * @param isDeferrable whether two rows may share it until commit, as far as the dictionary tells
 * @param logged whether the dictionary shows that every update logs them
 * @param fixingStatement the ALTER statement that has Oracle log them
 */
public record TableKey(
        Kind kind,
        List<Column> columns,
        boolean isDeferrable,
        boolean logged,
        String tableName,
        String fixingStatement) {
    public enum Kind {
        PRIMARY,
        UNIQUE,
        ALL_COLUMNS,
        CHOSEN
    }

    /** Null, or why updates cannot be keyed, with the statement that fixes it. */
    public @Nullable String loggingProblem() {
        return logged ? null : notLogged();
    }

    /** Throws if an image lacks a key column, as it does when logging was turned off for the whole database. */
    public void requireIn(RowImage image) {
        for (int i = 0; i < columns.size(); i++) {
            if (!image.has(columns.get(i).segmentColumn())) {
                throw new RedoException(notLogged());
            }
        }
    }

    private String notLogged() {
        String names = columns.stream().map(Column::name).collect(Collectors.joining(", "));
        return "Updates of table " + tableName + " do not log its key (" + names + "). Run: " + fixingStatement + ";";
    }
}
