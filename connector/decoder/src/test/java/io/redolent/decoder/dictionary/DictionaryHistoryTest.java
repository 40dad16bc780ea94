package io.redolent.decoder.dictionary;

import static io.redolent.decoder.dictionary.Described.places;
import static io.redolent.decoder.dictionary.Described.rows;
import static io.redolent.decoder.dictionary.SysTables.NUMBER_COLUMN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.row.RowChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DictionaryHistoryTest {
    private static final int T = 500;

    private final SysTables sys = new SysTables();
    private Dictionary dictionary;

    @BeforeEach
    void start() {
        sys.keyedTable(T, "T");
        sys.keyedTable(600, "LATER");
        dictionary = sys.load();
        dictionary.select((owner, table) -> table.equals("T"));
        sys.history.addAll(dictionary.fullHistory());
    }

    @Test
    void restoresEachMomentOfRandomDdl() {
        Random random = new Random(4);
        Map<Long, Set<String>> moments = new HashMap<>();
        List<Integer> tables = new ArrayList<>(List.of(T));
        for (int step = 0; step < 120; step++) {
            int table = tables.get(random.nextInt(tables.size()));
            switch (random.nextInt(5)) {
                case 0 -> sys.column(table, 3 + step, "C" + step, NUMBER_COLUMN);
                case 1 -> sys.rename(table, "NAME=N" + step);
                case 2 -> sys.moveSegment(table, 5000 + step);
                case 3 -> sys.partition(table, 2000 + step);
                default -> {
                    sys.keyedTable(1000 + step, "N" + step);
                    tables.add(1000 + step);
                }
            }
            sys.commit();
            moments.put(sys.scn(), rows(dictionary));
        }
        DictionaryHistory history = history(sys.history);

        moments.forEach(
                (scn, rows) -> assertThat(rows(history.restore(new Scn(scn)))).isEqualTo(rows));
    }

    @Test
    void tableThatWasNotCapturedCanBeAfterARestart() {
        sys.column(600, 3, "AGE", NUMBER_COLUMN);
        sys.commit();

        assertThat(places(restore(sys.scn()).tableOfObject(600))).containsExactly("ID@1", "NAME@2", "AGE@3");
    }

    @Test
    void killBetweenHistoryAndOffsetRepeatsTheEventAndNothingElse() {
        sys.column(T, 3, "AGE", NUMBER_COLUMN);
        List<RowChange> ddl = sys.takePending();
        CatalogOutcome first = apply(dictionary, 1010, ddl);
        sys.history.addAll(first.historyRecords());

        CatalogOutcome again = apply(restore(1009), 1010, ddl);
        sys.history.addAll(again.historyRecords());

        assertThat(Described.events(again.schemaChanges())).containsExactly("ALTER APP.T");
        assertThat(again.historyRecords()).isEqualTo(first.historyRecords());
        assertThat(rows(restore(1010))).isEqualTo(rows(dictionary));
    }

    @Test
    void commitsAtOneScnKeepTheirOrderWhenTheFirstIsWrittenAgain() {
        sys.update("COL$", "OBJ#=500 INTCOL#=2", "NAME=FIRST");
        List<HistoryRecord> first = apply(dictionary, 1010, sys.takePending()).historyRecords();
        sys.update("COL$", "OBJ#=500 INTCOL#=2", "NAME=SECOND");
        sys.history.addAll(first);
        sys.history.addAll(apply(dictionary, 1010, sys.takePending()).historyRecords());
        sys.history.addAll(first);
        sys.history.add(sys.history.get(0));

        assertThat(places(restore(1010).tableOfObject(T))).containsExactly("ID@1", "SECOND@2");
    }

    @Test
    void largeStateIsCutIntoRecordsThatABrokerTakes() {
        for (int column = 3; column <= 4000; column++) {
            sys.column(T, column, "列".repeat(40) + column, NUMBER_COLUMN);
        }
        sys.commit();
        List<HistoryRecord> whole = dictionary.fullHistory();

        assertThat(sys.history).hasSizeGreaterThan(4).allMatch(r -> r.toJson().getBytes(UTF_8).length < 300_000);
        assertThat(restore(sys.scn()).tableOfObject(T).columns()).hasSize(4000);
        assertThat(history(whole.subList(0, 2)).restore(new Scn(sys.scn()))).isNull();
        sys.history.remove(2);
        assertThatThrownBy(() -> restore(sys.scn()))
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("missing");
    }

    @Test
    void recordOfOneDdlDoesNotGrowWithTheTablesPartitions() {
        for (int partition = 1000; partition < 1200; partition++) {
            sys.partition(T, partition);
            sys.commit();
        }

        assertThat(sys.history.get(200).text()).hasSameSizeAs(sys.history.get(1).text());
    }

    @Test
    void lostRecordIsAnError() {
        sys.rename(T, "NAME=A");
        sys.commit();
        sys.rename(600, "NAME=B");
        sys.commit();
        sys.history.remove(1);

        assertThatThrownBy(() -> restore(sys.scn()))
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("DDL before SCN 1020 is missing");
    }

    @Test
    void freshStartSupersedesAnEarlierRun() {
        sys.drop(T);
        sys.commit();
        SysTables other = new SysTables();
        other.keyedTable(T, "FRESH");
        sys.history.addAll(other.load().fullHistory());

        assertThat(restore(2000).capturedTables()).singleElement().hasToString("APP.FRESH");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "{}", "{\"version\":2}", "{\"version\":1,\"scn\":{}}"})
    void foreignRecordIsRefused(String json) {
        assertThatThrownBy(() -> HistoryRecord.fromJson(json)).isInstanceOf(RedoException.class);
    }

    private static CatalogOutcome apply(Dictionary dictionary, long scn, List<RowChange> rows) {
        CatalogTransaction transaction = dictionary.begin(new Scn(scn));
        rows.forEach(transaction::apply);
        return transaction.commit();
    }

    private Dictionary restore(long scn) {
        return history(sys.history).restore(new Scn(scn));
    }

    private static DictionaryHistory history(List<HistoryRecord> records) {
        DictionaryHistory history = new DictionaryHistory();
        records.forEach(record -> history.add(HistoryRecord.fromJson(record.toJson())));
        return history;
    }
}
