package io.redolent.decoder.dictionary;

import static io.redolent.decoder.dictionary.SysTables.NUMBER_COLUMN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.transaction.Interest;
import io.redolent.testing.Checkout;
import io.redolent.testing.PlSql;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtractTest {
    private static final Scn COMMIT = new Scn(5000);
    private static final int EXTRACT_TABLE = 900;

    private final SysTables sys = new SysTables();
    private String script;

    @BeforeEach
    void prepare() throws IOException {
        script = Files.readString(Checkout.root().resolve("config-examples/dictionary-extract.sql"));
        sys.keyedTable(500, "T");
    }

    @Test
    void scriptAndItsDynamicStatementsParse() {
        String block = script.substring(script.indexOf("\nDECLARE"), script.lastIndexOf("/"));
        List<String> dynamic = matches("EXECUTE IMMEDIATE '((?:[^']|'')*)'")
                .map(m -> m.group(1).replace("''", "'"))
                .toList();
        List<String> values = matches("RETURN '((?:[^']|'')*)';")
                .map(m -> m.group(1).replace("''", "'"))
                .toList();

        assertThat(PlSql.syntaxError(block)).isNull();
        assertThat(PlSql.syntaxError(block.replace("END LOOP;", "END;"))).isNotNull();
        assertThat(dynamic)
                .hasSize(5)
                .allSatisfy(sql -> assertThat(PlSql.syntaxError(sql + ";")).isNull());
        assertThat(values)
                .hasSize(2)
                .allSatisfy(value -> assertThat(PlSql.syntaxError("SELECT ROWIDTOCHAR(ROWID) || '|' || " + value
                                + " FROM SYS.ECOL$ AS OF SCN 1 WHERE 1 = 1;"))
                        .isNull());
    }

    @Test
    void scriptCopiesExactlyTheFieldsAndRowsThatTheReaderKeeps() {
        List<String> copied = matches("put_rows\\('([^']+)', '([^']+)'(?:,\\s+'(.+)')?\\);")
                .map(m -> m.group(1) + ": " + m.group(2) + " where "
                        + Objects.toString(m.group(3), "1 = 1").replace("' || v_scn || '", "5000"))
                .toList();

        assertThat(copied)
                .isEqualTo(Arrays.stream(CatalogTable.values())
                        .map(table -> table.fields().stream()
                                .filter(field -> !field.isOurs())
                                .map(Field::columnName)
                                .collect(Collectors.joining(
                                        " ",
                                        table.oracleName() + ": ",
                                        " where " + LiveCatalog.condition(table, COMMIT))))
                        .toList());
    }

    @Test
    void scriptWritesThePropertiesAndFrameThatTheReaderExpects() {
        sys.properties.put(DatabaseFacts.THREADS, "1,2");

        assertThat(matches("put_property\\('([^']+)'").map(m -> m.group(1)))
                .containsExactlyElementsOf(
                        sys.load().currentFacts().properties().keySet());
        assertThat(script)
                .contains(
                        "put_line('" + SealedText.MAGIC + "1')", "CREATE TABLE SYS." + ExtractReader.TABLE_NAME + " (");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 2000})
    void piecesMayEndAnywhere(int size) {
        assertThat(Described.rows(read(pieces(sys.text(), size)))).isEqualTo(Described.rows(sys.snapshot()));
    }

    @Test
    void damagedExtractIsRefused() {
        List<RowChange> pieces = pieces(sys.text(), 500);
        assertThatThrownBy(() -> read(pieces.subList(0, 3))).isInstanceOf(RedoException.class);
        assertThatThrownBy(() -> read(pieces.subList(1, pieces.size()))).hasMessageContaining("piece 1 is missing");
        assertThatThrownBy(() -> read(pieces(sys.text().replace("scn|1000", "scn|1001"), 500)))
                .hasMessageContaining("checksum does not match");
        assertThatThrownBy(() -> read(pieces(sys.text().replace("DICTIONARY|1", "DICTIONARY|2"), 500)))
                .hasMessageContaining("newer Redolent");
    }

    @Test
    void onlyATableCreatedInSysCarriesAnExtract() {
        assertThat(ExtractReader.createdTable(objectRow("0"))).isEqualTo(EXTRACT_TABLE);
        assertThat(ExtractReader.createdTable(objectRow("100"))).isZero();

        Dictionary dictionary = sys.load();
        sys.table(EXTRACT_TABLE, ExtractReader.TABLE_NAME);
        sys.commit();
        assertThat(dictionary.ofObject(EXTRACT_TABLE)).isEqualTo(Interest.CAPTURED);
    }

    @Test
    void laterExtractThatAgreesPassesEvenIfDdlCameWhileItRan() {
        Dictionary dictionary = sys.load();
        sys.column(500, 3, "BEFORE", NUMBER_COLUMN);
        sys.commit();
        String extract = sys.text();
        sys.column(500, 4, "MEANWHILE", NUMBER_COLUMN);
        sendThroughRedo(extract);

        assertThat(dictionary.ofObject(EXTRACT_TABLE)).isEqualTo(Interest.CATALOG);
        assertThat(sys.commit()).isEmpty();
    }

    @Test
    void laterExtractThatShowsMissedDdlStopsCapture() {
        sys.load();
        sys.column(500, 3, "MISSED", NUMBER_COLUMN);
        sys.takePending();
        sys.commit();
        sendThroughRedo(sys.text());

        assertThatThrownBy(sys::commit)
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("APP.T (1 ID NUMBER, 2 NAME VARCHAR2, 3 MISSED NUMBER)");
    }

    private void sendThroughRedo(String text) {
        sys.table(EXTRACT_TABLE, ExtractReader.TABLE_NAME);
        sys.update("OBJ$", "OBJ#=900", "OWNER#=0");
        sys.commit();
        pieces(text, 2000).forEach(sys::add);
    }

    private Stream<MatchResult> matches(String pattern) {
        return Pattern.compile(pattern).matcher(script).results();
    }

    private static Dictionary read(List<RowChange> pieces) {
        ExtractReader reader = new ExtractReader();
        pieces.forEach(reader::add);
        return reader.finish(COMMIT);
    }

    private static List<RowChange> pieces(String text, int size) {
        byte[] bytes = text.getBytes(UTF_8);
        List<RowChange> pieces = new ArrayList<>();
        for (int at = 0; at < bytes.length; at += size) {
            pieces.add(SysTables.inserted(
                    EXTRACT_TABLE,
                    SysTables.number("" + (pieces.size() + 1)),
                    Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + size))));
        }
        return pieces;
    }

    private static RowChange objectRow(String owner) {
        byte[] id = SysTables.number("" + EXTRACT_TABLE);
        return SysTables.inserted(18, id, id, SysTables.number(owner), ExtractReader.TABLE_NAME.getBytes(UTF_8));
    }
}
