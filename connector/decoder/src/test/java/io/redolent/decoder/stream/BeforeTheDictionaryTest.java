package io.redolent.decoder.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.TableSelection;
import io.redolent.simulator.Database;
import io.redolent.simulator.Table;
import io.redolent.simulator.TableSpec;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs from before an extract decode with it where that is certain, and stop capture where it is not. */
@Tag("fault-27")
class BeforeTheDictionaryTest {
    @TempDir
    Path directory;

    private Database database;
    private Table items;
    private Table sales;
    private Scn start;

    @BeforeEach
    void open() {
        database = Database.builder(directory).open();
        items = table("ITEMS").create();
        sales = table("SALES").rangePartitionedBy("ID", 10, Long.MAX_VALUE).create();
        Transaction transaction = database.begin();
        transaction.insert(items, 1, "pen");
        transaction.insert(sales, 1, "ink");
        start = new Scn(transaction.commit());
    }

    @Test
    void rowsOfTheSameVersionDecodeThoughTheyWereMoved() {
        database.ddl().move(items);
        database.ddl().move(items);
        database.ddl().truncate(sales);

        assertThat(capture().all()).hasSize(3).isEqualTo(database.expected());
    }

    @Test
    void aStaleVersionStops() {
        database.ddl().columns(items).drop("NAME");
        database.ddl().columns(items).add("NOTE", Type.varchar2(9));

        assertThat(capture().fault()).hasMessageContaining("APP.ITEMS has object version 1");
    }

    @Test
    void aTableThatIsGoneStops() {
        database.ddl().drop(items);

        assertThat(capture().fault()).hasMessageContaining("ITEMS was dropped or renamed");
    }

    @Test
    void aPartitionThatIsGoneStops() {
        database.ddl().partitions(sales).drop("P0");

        assertThat(capture().fault()).hasMessageContaining("A partition of table SALES");
    }

    @Test
    void anExchangeNeedsAReloadOfBothTables() {
        database.ddl().partitions(sales).exchange("P0", items);

        assertThat(DdlTest.events(capture()))
                .containsExactlyInAnyOrder("RELOAD_NEEDED APP.SALES", "RELOAD_NEEDED APP.ITEMS");
    }

    @Test
    void loadedRowsStopSinceTheyHaveNoVersion() {
        load();

        assertThat(capture().fault()).hasMessageContaining("APP.ITEMS").hasMessageContaining("no object version");
    }

    @Test
    void aLoadIntoASegmentThatIsGoneStops() {
        load();
        database.ddl().move(items);

        assertThat(capture().fault()).hasMessageContaining("a segment that the dictionary does not know");
    }

    @Test
    void aTableCreatedAsSelectIntoASegmentThatIsGoneStops() {
        database.ddl().move(database.ddl().createAsSelect(table("COPY"), items));

        assertThat(capture().fault()).hasMessageContaining("does not tell whose it was");
    }

    private TableSpec table(String name) {
        return database.table(name).primaryKey("ID", Type.NUMBER).column("NAME", Type.varchar2(9));
    }

    private void load() {
        Transaction transaction = database.begin();
        transaction.load(items, List.<Object[]>of(new Object[] {2, "nib"}));
        transaction.commit();
    }

    private Captured capture() {
        database.dictionary().extract();
        database.close();
        return Captured.fromLogs(database, new Start.AtScn(start), start, TableSelection.ALL);
    }
}
