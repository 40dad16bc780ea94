package io.redolent.benchmarks.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redolent.decoder.value.RowIds;
import io.redolent.decoder.value.Utf8Buffer;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Writes the text of an extract: tables of 30 columns, ten of them required, with a primary key and its index. */
final class LargeCatalog {
    static final int COLUMNS = 30;
    static final int COLUMN_TABLE = 21;
    static final int FIRST_TABLE = 100_000;
    /** As stored in SYS.COL$ here. */
    static final List<String> COLUMN_FIELDS =
            List.of("OBJ#", "COL#", "SEGCOL#", "INTCOL#", "TYPE#", "LENGTH", "NULL$", "NAME", "CHARSETID", "PROPERTY");

    private static final int OWNER = 100;
    private static final int REQUIRED = 10;

    private final Writer out;
    private long lines;
    private int rows;

    private LargeCatalog(Writer out) {
        this.out = out;
    }

    static void write(Path file, int tables) throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-1");
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(new DigestOutputStream(Files.newOutputStream(file), digest), UTF_8))) {
            LargeCatalog catalog = new LargeCatalog(out);
            catalog.head();
            for (int table = 0; table < tables; table++) {
                catalog.userTable(FIRST_TABLE + 2 * table);
            }
            out.flush();
            out.write("END|" + catalog.lines + "|" + HexFormat.of().formatHex(digest.digest()) + "\n");
        }
    }

    private void head() throws IOException {
        line("REDOLENT-DICTIONARY|1");
        line("P|scn|1000");
        line("P|character-set|AL32UTF8");
        line("P|logs-primary-key|YES");
        line("T|USER$|USER#|NAME");
        line("T|OBJ$|OBJ#|DATAOBJ#|OWNER#|TYPE#|SPARE2|NAME");
        line("T|TAB$|OBJ#|DATAOBJ#|PROPERTY");
        line("T|COL$|" + String.join("|", COLUMN_FIELDS));
        line("T|CDEF$|OBJ#|CON#|TYPE#|ENABLED|DEFER");
        line("T|CCOL$|OBJ#|CON#|INTCOL#|POS#");
        line("T|IND$|BO#|OBJ#|TYPE#|PROPERTY");
        line("T|ICOL$|BO#|OBJ#|INTCOL#|POS#");
        row("USER$", 0, hex("SYS"));
        row("USER$", OWNER, hex("APP"));
        table(18, 0, "OBJ$", List.of("OBJ#"));
        table(4, 0, "TAB$", List.of("OBJ#"));
        table(COLUMN_TABLE, 0, "COL$", COLUMN_FIELDS);
    }

    /** No two columns share a name, which is the worst case for memory. */
    private void userTable(int id) throws IOException {
        table(
                id,
                OWNER,
                "TABLE_" + id,
                IntStream.range(0, COLUMNS)
                        .mapToObj(i -> "COLUMN_" + id + "_" + i)
                        .toList());
        for (int column = 1; column <= REQUIRED; column++) {
            int constraint = rows;
            row("CDEF$", id, constraint, column == 1 ? 2 : 7, 1, 4);
            row("CCOL$", id, constraint, column, 1);
        }
        row("OBJ$", id + 1, id + 1, OWNER, 1, 65535, hex("KEY_" + id));
        row("IND$", id, id + 1, 1, 1);
        row("ICOL$", id, id + 1, 1, 1);
    }

    private void table(int id, int owner, String name, List<String> columns) throws IOException {
        row("OBJ$", id, id, owner, 2, 1, hex(name));
        row("TAB$", id, id, 1 << 29);
        for (int i = 1; i <= columns.size(); i++) {
            row("COL$", id, i, i, i, 1 + i % 2, 22, i <= REQUIRED ? 1 : 0, hex(columns.get(i - 1)), 873, 0);
        }
    }

    private void row(String table, Object... values) throws IOException {
        Utf8Buffer rowId = new Utf8Buffer(32);
        RowIds.append(2, 0x400000 + rows / 50, rows % 50, rowId);
        rows++;
        StringJoiner line = new StringJoiner("|").add(table).add(rowId.toString());
        for (Object value : values) {
            line.add(value.toString());
        }
        line(line.toString());
    }

    private void line(String line) throws IOException {
        out.write(line + "\n");
        lines++;
    }

    private static String hex(String name) {
        return HexFormat.of().formatHex(name.getBytes(UTF_8));
    }
}
