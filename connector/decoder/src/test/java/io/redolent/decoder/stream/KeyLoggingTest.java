package io.redolent.decoder.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.SchemaChange;
import io.redolent.decoder.dictionary.TableKey;
import io.redolent.decoder.dictionary.TableSelection;
import io.redolent.simulator.Database;
import io.redolent.simulator.KeyDdl;
import io.redolent.simulator.KeyDdl.LogData;
import io.redolent.simulator.Logging;
import io.redolent.simulator.Row;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the dictionary says of a table's key must be what its updates really log. */
@Tag("fault-34")
class KeyLoggingTest {
    @TempDir
    Path directory;

    private Database database;

    /** The table has the columns A, B, C and D, of which B is NOT NULL. Its update sets C. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unique  | minimal               | B D     | PRIMARY KEY
            unique  | table PRIMARY_KEY     | B D     |
            unique  | table UNIQUE          | B D     | PRIMARY KEY
            unique  | table FOREIGN_KEY     | B D     | PRIMARY KEY
            unique  | table ALL             | B D     |
            unique  | schema KEY            | B D     |
            unique  | schema ALL            | B D     |
            unique  | database KEY          | B D     |
            unique  | database ALL          | B D     |
            unique  | always D,B            | B D     |
            unique  | always B,D NO LOG     | B D     | PRIMARY KEY
            unique  | conditional B,D       | B D     | PRIMARY KEY
            primary | minimal               | D A     | PRIMARY KEY
            primary | database KEY          | D A     |
            primary | always A,D,B NO LOG   | D A     |
            none    | minimal               | A B C D | ALL
            none    | conditional A,B       | A B C D | ALL
            none    | table PRIMARY_KEY     | A B C D |
            none    | schema KEY            | A B C D |
            none    | database ALL          | A B C D |
            """)
    void theKeyIsInEveryChangeOrTheFixIsNamed(String index, String logging, String columns, String fix) {
        database = Database.builder(directory).open();
        String[] words = logging.split(" ", 2);
        if (words[0].equals("database")) {
            database.ddl().logDatabase(Logging.valueOf(words[1]));
        }
        database.dictionary().extract();
        Table table = createTable(index);
        log(table, words[0], words[words.length - 1]);
        Transaction transaction = database.begin();
        Row row = transaction.insert(table, 1, 2, 3, 4);
        transaction.update(row, "C", 5);
        transaction.delete(row);
        transaction.commit();
        database.close();

        Captured captured = Captured.fromLogs(database, new Start.Earliest(), null, TableSelection.ALL);

        List<SchemaChange> events = captured.schemaChanges();
        TableKey key = events.get(events.size() - 1).table().key();
        List<String> names = List.of(columns.split(" ", -1));
        assertThat(key.columns()).extracting(Column::name).isEqualTo(names);
        assertThat(captured.all()).hasSize(3);
        if (fix == null) {
            assertThat(key.loggingProblem()).isNull();
            assertThat(captured.all())
                    .allSatisfy(change -> assertThat(change.key().keySet()).containsExactlyElementsOf(names));
        } else {
            assertThat(key.loggingProblem())
                    .endsWith("ALTER TABLE \"APP\".\"T\" ADD SUPPLEMENTAL LOG DATA (" + fix + ") COLUMNS;");
            assertThat(captured.all().get(1).key()).hasSizeLessThan(names.size());
        }
    }

    private Table createTable(String index) {
        Table table = database.table("T")
                .column("A", Type.NUMBER)
                .notNull("B", Type.NUMBER)
                .column("C", Type.NUMBER)
                .column("D", Type.NUMBER)
                .logging(Logging.MINIMAL)
                .create();
        if (index.equals("unique")) {
            database.ddl().keys(table).addUniqueIndex("T_B_D", "B", "D");
        } else if (index.equals("primary")) {
            database.ddl().keys(table).addPrimaryKey("D", "A");
        }
        return table;
    }

    private void log(Table table, String level, String what) {
        KeyDdl keys = database.ddl().keys(table);
        switch (level) {
            case "table" -> keys.addLogging(LogData.valueOf(what));
            case "schema" -> database.ddl().logSchema("APP", Logging.valueOf(what));
            case "always", "conditional" -> keys.addLogGroup("G", level.equals("always"), what.split(",", -1));
            default -> {}
        }
    }
}
