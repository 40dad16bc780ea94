package io.redolent.decoder.dictionary;

import static io.redolent.decoder.dictionary.Described.events;
import static io.redolent.decoder.dictionary.Described.places;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Oracle's build in redo and its flat file, both made up from their descriptions: no real one was to be had. */
class LogMinerDictionaryTest {
    private static final int T = 500;

    private final SysTables sys = new SysTables();

    @BeforeEach
    void createTable() {
        sys.keyedTable(T, "O'Größe,(1);");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void buildIsReadByItsSeedWhetherRowsNameObjectsOrSegments(boolean directPath) {
        List<RowChange> rows = build();
        if (directPath) {
            rows.replaceAll(LogMinerDictionaryTest::bySegment);
        }
        Dictionary dictionary = read(rows, 77);

        assertThat(dictionary.validAt()).isEqualTo(new Scn(1000));
        assertThat(dictionary.readFrom()).isEqualTo(new Scn(990));
        assertThat(dictionary.tableOfObject(T).isSameAs(sys.snapshot().tableOfObject(T)))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"USER", "OBJ", "TAB", "COL", "CCOL"})
    void buildThatLacksATableIsRefused(CatalogTable missing) {
        List<RowChange> rows = build();
        rows.removeIf(row -> row.objectId() == 2000 + SysTables.objectId(missing));

        assertThatThrownBy(() -> read(rows, 77))
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("incomplete")
                .hasMessageContaining(missing.oracleName());
    }

    @Test
    void buildWithRowsOfASegmentThatItCannotPlaceIsRefused() {
        List<RowChange> rows = build();
        rows.add(row(T, 1, "an ordinary insert is passed over"));
        assertThat(read(rows, 77).capturedTables()).hasSize(1);

        rows.add(bySegment(row(9999, 1, 2)));
        assertThatThrownBy(() -> read(rows, 77)).hasMessageContaining("a segment whose table redo does not name");
    }

    @Test
    void buildOfAnotherDatabaseIsRefused() {
        assertThatThrownBy(() -> read(build(), 78)).hasMessageContaining("of database 77, but the logs are of 78");
    }

    @Test
    void loadIntoASegmentThatABuildCannotPlaceStopsCapture() {
        Dictionary dictionary = read(build(), 77);

        assertThat(dictionary.tableOfSegment(T)).isNotNull();
        assertThatThrownBy(() -> dictionary.tableOfSegment(900)).isInstanceOf(RedoException.class);
    }

    @Test
    void ddlIsFollowedByKeyAndThenByTheRowIdThatItShowed() {
        Dictionary dictionary = sys.follow(read(build(), 77));
        sys.logsKeys = true;
        sys.update("COL$", "OBJ#=500 INTCOL#=2", "NAME=FIRST");
        assertThat(events(sys.commit())).hasSize(1);

        sys.logsKeys = false;
        sys.update("COL$", "OBJ#=500 INTCOL#=2", "NAME=SECOND");
        sys.update("TAB$", "OBJ#=500", "ROWCNT=5");
        sys.commit();
        assertThat(places(dictionary.tableOfObject(T))).containsExactly("ID@1", "SECOND@2");

        sys.update("COL$", "OBJ#=500 INTCOL#=1", "NAME=THIRD");
        assertThatThrownBy(sys::commit)
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("without logging its key");
    }

    @Test
    void flatFileGivesTheTablesAndKeepsNoHash() throws IOException {
        Dictionary dictionary = load(flatFile());

        assertThat(dictionary.tableOfObject(T).isSameAs(sys.snapshot().tableOfObject(T)))
                .isTrue();
        assertThat(Described.exported(dictionary))
                .doesNotContain("5ECRE7HA5H", HexFormat.of().withUpperCase().formatHex("5ECRE7HA5H".getBytes(UTF_8)));
    }

    @Test
    void damagedFlatFileIsRefusedWithoutQuotingIt() {
        String file = flatFile();

        assertThatThrownBy(() -> load(file.replace("'5ECRE7HA5H',", "'5ECRE7HA5H',1,")))
                .hasMessageContaining("values for")
                .hasMessageNotContaining("5ECRE7");
        assertThatThrownBy(() -> load(file.substring(0, file.length() - 9))).hasMessageContaining("cut short");
    }

    @Test
    void flatFileThatAlreadyHoldsTheDdlStopsCapture() throws IOException {
        sys.load();
        sys.column(T, 3, "AGE", SysTables.NUMBER_COLUMN);
        List<RowChange> ddl = sys.takePending();
        sys.follow(load(flatFile()));
        ddl.forEach(sys::add);

        assertThatThrownBy(sys::commit).isInstanceOf(RedoException.class).hasMessageContaining("already has");
    }

    private static Dictionary load(String file) throws IOException {
        return DictionaryFiles.read(new ByteArrayInputStream(file.getBytes(UTF_8)));
    }

    private String flatFile() {
        StringBuilder file = new StringBuilder("""
                -- LogMiner's dictionary
                CREATE_TABLE DICTIONARY_TABLE (DB_NAME VARCHAR2(9), DB_CREATED DATE, DB_CHARACTER_SET VARCHAR2(30), DB_DICT_SCN NUMBER(22, 0));
                INSERT_INTO DICTIONARY_TABLE VALUES ('ORCL',to_date('01/31/2025 10:00:00', 'MM/DD/YYYY HH24:MI:SS'),
                'AL32UTF8',1000);
                CREATE_INDEX I1 ON DICTIONARY_TABLE (DB_NAME);
                """);
        for (CatalogTable table : CatalogTable.values()) {
            List<String> columns = SysTables.storedColumns(table);
            file.append("CREATE_TABLE %s_TABLE (%s NUMBER);\n"
                    .formatted(table.oracleName(), String.join(" NUMBER(22), ", columns)));
            for (SysTables.Row row : rowsOf(table)) {
                List<String> values = new ArrayList<>();
                for (String column : columns) {
                    String value = row.values().getOrDefault(column, " ");
                    values.add(value.matches("[ \\d]+") ? value : "'" + value.replace("'", "''") + "'");
                }
                if (table == CatalogTable.TAB) {
                    values.add(columns.indexOf("PROPERTY") + 1, "0");
                }
                file.append("INSERT_INTO %s_TABLE VALUES (%s);\r\n"
                        .formatted(table.oracleName(), String.join(",", values)));
            }
        }
        return file.toString();
    }

    private static Dictionary read(List<RowChange> rows, long databaseId) {
        BuildReader reader = new BuildReader(0, new Scn(1005));
        rows.forEach(row -> reader.add(row, row.dataObjectId()));
        reader.endCommit();
        return reader.finish(databaseId);
    }

    private List<RowChange> build() {
        List<RowChange> seeds = new ArrayList<>();
        List<RowChange> rows = new ArrayList<>();
        for (CatalogTable table : CatalogTable.values()) {
            List<String> columns = new ArrayList<>(SysTables.storedColumns(table));
            columns.removeAll(List.of("DATAOBJ#", "PASSWORD"));
            int id = 2000 + SysTables.objectId(table);
            seed(
                    seeds,
                    id,
                    table.oracleName(),
                    columns.stream().map(c -> c.replace("SPARE2", "OBJV#")).toList());
            rowsOf(table)
                    .forEach(row -> rows.add(row(
                            id,
                            columns.stream()
                                    .map(c -> row.values().getOrDefault(c, ""))
                                    .toArray())));
        }
        seed(seeds, 2001, "DICTIONARY$", List.of("DB_ID", "DB_DICT_SCN", "DB_TXN_SCNBAS", "DB_CHARACTER_SET"));
        rows.add(row(2001, 77, 1000, 990, "AL32UTF8"));

        seeds.addAll(rows);
        return seeds;
    }

    private static void seed(List<RowChange> seeds, int id, String table, List<String> columns) {
        for (int i = 1; i <= columns.size(); i++) {
            String name = columns.get(i - 1);
            int type = name.equals("NAME") || name.endsWith("SET") ? 1 : 2;
            seeds.add(row(2000, 1, 1, "SYS", id, 1, "LOGMNRG_" + table, name, i, i, i, type, 22, "", "", 0));
        }
    }

    private static RowChange row(int objectId, Object... values) {
        return SysTables.inserted(
                objectId,
                Arrays.stream(values)
                        .map(value -> SysTables.bytes("", value.toString()))
                        .toArray(byte[][]::new));
    }

    private static RowChange bySegment(RowChange row) {
        RowChange direct = new RowChange();
        direct.reset(RowChange.Kind.INSERT, 0, row.objectId(), RowChange.NO_VERSION);
        RowImage image = row.after();
        for (int column = 1; column <= image.lastColumn(); column++) {
            direct.after().set(column, image.bytes(column), 0, image.bytes(column).length);
        }
        return direct;
    }

    private List<SysTables.Row> rowsOf(CatalogTable table) {
        return sys.rows.stream().filter(row -> row.table() == table).toList();
    }
}
