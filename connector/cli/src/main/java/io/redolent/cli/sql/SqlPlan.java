package io.redolent.cli.sql;

import io.redolent.cli.terminal.Terminal;
import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.SqlNames;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.dictionary.TableKey;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.DataType;
import io.redolent.decoder.value.Utf8Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's names in SQL, and what they ask of the statement around them. */
final class SqlPlan {
    /** @param type null when no dictionary describes the column */
    record Term(
            String name,
            byte[] identifier,
            int column,
            @Nullable ColumnType type) {
        static Term of(String name, int column, @Nullable ColumnType type) {
            return new Term(name, SqlNames.quoted(name).getBytes(StandardCharsets.UTF_8), column, type);
        }

        boolean isSetIn(RowChange update) {
            return update.after().isLogged(column) || update.after().isChangedUnlogged(column);
        }

        /** Oracle cannot compare LOBs and LONGs. */
        boolean isComparable() {
            DataType kind = type == null ? DataType.RAW : type.dataType();
            return !kind.isLob() && kind != DataType.LONG && kind != DataType.LONG_RAW;
        }
    }

    final String name;
    final byte[] identifier;
    final boolean isDescribed;
    final boolean hasNoKey;
    final boolean comparesAllColumns;
    /** SQL*Plus substitutes even within a quoted name. */
    final boolean hasAmpersand;
    /** A line end within a name could be followed by what SQL*Plus takes for a command. */
    final boolean hasControlCharacter;

    private final List<Term> terms = new ArrayList<>();
    private final List<Column> key;
    private final boolean showsKey;
    private final int objectId;

    SqlPlan(Table table, boolean lacksColumns) {
        objectId = table.objectId();
        name = SqlNames.quoted(table.owner(), table.name());
        StringBuilder names = new StringBuilder(name);
        for (Column column : table.columns()) {
            terms.add(Term.of(column.name(), column.segmentColumn(), column.type()));
            names.append(column.name());
        }
        identifier = name.getBytes(StandardCharsets.UTF_8);
        isDescribed = table.isDescribed();
        // A key column that is left out of the statements does not help to find the row.
        key = table.key().columns();
        showsKey = table.columns().containsAll(key);
        hasNoKey = isDescribed && table.key().kind() == TableKey.Kind.ALL_COLUMNS;
        comparesAllColumns = !lacksColumns && terms.stream().allMatch(Term::isComparable);
        hasAmpersand = names.indexOf("&") >= 0;
        hasControlCharacter = names.chars().anyMatch(Terminal::isControl);
    }

    /** With no dictionary, the columns are as many as any row has shown. */
    List<Term> terms(RowChange row) {
        if (isDescribed) {
            return terms;
        }
        int count = Math.max(row.before().lastColumn(), row.after().lastColumn());
        for (int column = terms.size() + 1; column <= count; column++) {
            terms.add(Term.of("COL " + column, column, null));
        }
        return terms.subList(0, count);
    }

    List<Term> describedTerms() {
        return terms;
    }

    /** Whether it is an update that gives the row another unique key, and that writes no LOB. */
    boolean movesKey(RowChange row) {
        if (row.kind() != RowChange.Kind.UPDATE || hasNoKey || row.headBlock() == 0) {
            return false;
        }
        boolean differs = false;
        for (Column column : key) {
            differs |= !row.after().sameValue(column.segmentColumn(), row.before());
        }
        return differs
                && keyIsIn(row.before())
                && keyIsIn(row.after())
                && terms.stream().allMatch(term -> term.isComparable() || !term.isSetIn(row));
    }

    /** Equal for equal keys of this table, and for no others. */
    ByteBuffer keyOf(RowImage image) {
        Utf8Buffer bytes = new Utf8Buffer(24).appendDecimal(objectId);
        for (Column column : key) {
            int at = column.segmentColumn();
            bytes.append(',');
            if (image.hasValue(at)) {
                bytes.appendHex(image.bytes(at), image.offset(at), image.length(at));
            }
        }
        return ByteBuffer.wrap(bytes.array(), 0, bytes.size());
    }

    boolean keyIsIn(RowImage image) {
        for (Column column : key) {
            if (!image.has(column.segmentColumn())) {
                return false;
            }
        }
        return showsKey;
    }
}
