package io.redolent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Database;
import io.redolent.simulator.Row;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import io.redolent.testing.PlSql;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine of the replay test has no LOB calls or blocks, so Oracle's grammar reads those. */
class LobSqlTest {
    @TempDir
    Path directory;

    @Test
    void writesLobsTooLongForOneLiteralWholeAndAsValidSql() {
        Database database = Database.builder(directory).open();
        Table table = database.table("T")
                .primaryKey("ID", Type.NUMBER)
                .column("C", Type.CLOB)
                .column("N", Type.NCLOB)
                .column("B", Type.BLOB)
                .create();
        String text = "it's é ".repeat(700);
        String hex = "00ff1a".repeat(900);
        Transaction transaction = database.begin();
        transaction.insert(table, 1, text, "é".repeat(500), HexFormat.of().parseHex(hex));
        transaction.commit();
        database.close();

        String script = Run.on(database, "mine").results();

        assertThat(PlSql.syntaxError(script.replaceAll("(?m)^/$", ""))).isNull();
        assertThat(joined("TO_CLOB\\('((?:[^']|'')*+)'\\)", script)).isEqualTo(text.replace("'", "''"));
        assertThat(joined("UNISTR\\('([^']*)'\\)", script)).isEqualTo("\\00E9".repeat(500));
        assertThat(joined("HEXTORAW\\('(\\w*)'\\)", script)).isEqualTo(hex);
        assertThat(Run.on(database, "mine", "--undo").statements())
                .containsExactly("delete from \"APP\".\"T\" where \"ID\" = '1';");
    }

    @Test
    void refusesToUndoADeleteWhoseLobIsNotInRedo() {
        Database database = Database.builder(directory).open();
        Table table = database.table("T")
                .primaryKey("ID", Type.NUMBER)
                .column("C", Type.CLOB)
                .lobsOutOfRow()
                .create();
        Transaction insert = database.begin();
        Row row = insert.insert(table, 1, "gone");
        long inserted = insert.commit();
        Transaction delete = database.begin();
        delete.delete(row);
        delete.commit();
        database.close();

        assertThat(Run.on(database, "mine", "--undo", "--after-scn", inserted).refusal(1))
                .contains("does not hold its old value", "--exclude-column APP.T.C");
    }

    private static String joined(String pattern, String script) {
        return Pattern.compile(pattern)
                .matcher(script)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.joining());
    }
}
