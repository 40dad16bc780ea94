package io.redolent.cli.sql;

import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.DataType;
import io.redolent.decoder.value.Intervals;
import io.redolent.decoder.value.Utf8Buffer;
import io.redolent.decoder.value.ValueText;
import java.nio.charset.StandardCharsets;

/** Values as LogMiner writes them. A BLOB too long for any literal goes in a variable, which a block must set up. */
final class Literals {
    private static final int LONGEST_RAW = SqlText.LONGEST_LITERAL / 2;

    private static final String VARIABLE = "redolent_lob_";

    private final Utf8Buffer blobSetUp = new Utf8Buffer(0);
    private int blobCount;

    void append(ColumnType type, byte[] bytes, int offset, int length, Utf8Buffer out) {
        DataType dataType = type.dataType();
        if (length == 0) {
            out.append(dataType == DataType.BLOB ? "EMPTY_BLOB()" : dataType.isLob() ? "EMPTY_CLOB()" : "NULL");
            return;
        }
        switch (dataType) {
            case RAW, LONG_RAW -> raw(bytes, offset, length, out);
            case BLOB -> blob(bytes, offset, length, out);
            case BOOLEAN -> ValueText.append(type, bytes, offset, length, out);
            case NUMBER, FLOAT -> quoted(type, bytes, offset, length, "~", out);
            case BINARY_FLOAT, BINARY_DOUBLE -> quoted(type, bytes, offset, length, "Inf", out);
            case DATE -> TimeLiterals.date(ValueText.of(type, bytes, offset, length), out);
            case TIMESTAMP -> TimeLiterals.timestamp(ValueText.of(type, bytes, offset, length), out);
            case TIMESTAMP_WITH_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                TimeLiterals.zoned(ValueText.of(type, bytes, offset, length), out);
            case INTERVAL_YEAR_TO_MONTH -> TimeLiterals.months(Intervals.toMonths(bytes, offset, length), out);
            case INTERVAL_DAY_TO_SECOND -> TimeLiterals.duration(Intervals.toDuration(bytes, offset, length), out);
            case NCHAR, NVARCHAR2, NCLOB -> national(dataType, ValueText.of(type, bytes, offset, length), out);
            case XMLTYPE -> {
                text(type, bytes, offset, length, out.append("XMLTYPE("));
                out.append(')');
            }
            default -> text(type, bytes, offset, length, out);
        }
    }

    static void raw(byte[] bytes, int offset, int length, Utf8Buffer out) {
        out.append("HEXTORAW('").appendLowerHex(bytes, offset, length).append("')");
    }

    boolean needsBlock() {
        return blobCount > 0;
    }

    /** Appends the statement in a PL/SQL block that sets up the variables used since the last call. */
    void appendBlock(Utf8Buffer statement, Utf8Buffer out) {
        out.append("declare\n");
        for (int i = 1; i <= blobCount; i++) {
            out.append("  " + VARIABLE).appendDecimal(i).append(" blob;\n");
        }
        out.append("begin\n").append(blobSetUp.array(), 0, blobSetUp.size());
        out.append("  ").append(statement.array(), 0, statement.size()).append(";\nend;");
        blobSetUp.truncate(0);
        blobCount = 0;
    }

    private void blob(byte[] bytes, int offset, int length, Utf8Buffer out) {
        if (length <= LONGEST_RAW) {
            raw(bytes, offset, length, out);
            return;
        }
        String variable = VARIABLE + ++blobCount;
        out.append(variable);
        blobSetUp.append("  dbms_lob.createtemporary(" + variable + ", true);\n");
        for (int done = 0; done < length; done += LONGEST_RAW / 2) {
            int size = Math.min(LONGEST_RAW / 2, length - done);
            raw(
                    bytes,
                    offset + done,
                    size,
                    blobSetUp.append("  dbms_lob.writeappend(" + variable + ", " + size + ", "));
            blobSetUp.append(");\n");
        }
    }

    private static void quoted(ColumnType type, byte[] bytes, int offset, int length, String infinity, Utf8Buffer out) {
        ValueText.append(type, bytes, offset, length, out.append('\''));
        if (out.array()[out.size() - 1] == 'y') {
            out.truncate(out.size() - "Infinity".length());
            out.append(infinity);
        }
        out.append('\'');
    }

    private static void national(DataType type, String text, Utf8Buffer out) {
        boolean asLob = type == DataType.NCLOB && text.length() > SqlText.PIECE;
        SqlText.inPieces(text, asLob ? "TO_NCLOB" : "", SqlText::national, out);
    }

    private static void text(ColumnType type, byte[] bytes, int offset, int length, Utf8Buffer out) {
        int start = out.append('\'').size();
        ValueText.append(type, bytes, offset, length, out);
        int size = out.size() - start;
        boolean tooLong = size > SqlText.LONGEST_LITERAL && type.dataType().isLob();
        if (!tooLong && SqlText.isPlain(out.array(), start, out.size())) {
            out.append('\'');
            return;
        }
        String text = new String(out.array(), start, size, StandardCharsets.UTF_8);
        out.truncate(start - 1);
        if (tooLong) {
            SqlText.inPieces(text, "TO_CLOB", SqlText::literal, out);
        } else {
            SqlText.literal(text, out);
        }
    }
}
