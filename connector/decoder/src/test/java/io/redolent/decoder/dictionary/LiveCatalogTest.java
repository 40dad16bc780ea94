package io.redolent.decoder.dictionary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.testing.PlSql;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LiveCatalogTest {
    private final SysTables sys = new SysTables();
    private CatalogOnH2 h2;

    @BeforeEach
    void createDatabase() throws SQLException {
        h2 = new CatalogOnH2(77, 88, 1000, "(995), (0), (990)");
        sys.keyedTable(500, "Größe");
        sys.column(500, 3, "LEVEL", SysTables.NUMBER_COLUMN + " SCALE=-2");
        sys.insert("ECOL$", "TABOBJ#=500 COLNUM=3 BINARYDEFVAL=C108");
        sys.index(500, 501, "", 3, 1);
        sys.partition(500, 510);
        for (CatalogTable table : CatalogTable.values()) {
            h2.create(table.oracleName(), SysTables.storedColumns(table));
        }
        for (SysTables.Row row : sys.rows) {
            h2.insert(row.table().oracleName(), row.rowId(), row.values());
        }
    }

    @AfterEach
    void close() throws SQLException {
        h2.close();
    }

    @Test
    void givesTheSameDictionaryAsAnExtract() {
        sys.properties.put(DatabaseFacts.THREADS, "1");

        assertThat(Described.exported(LiveCatalog.load(h2.connection(), null)))
                .isEqualTo(Described.exported(sys.snapshot()));
    }

    @Test
    void readsEveryCatalogTableAsOfTheScnWithStatementsThatParse() {
        Dictionary dictionary = LiveCatalog.load(h2.connection(), new Scn(900));

        assertThat(dictionary.validAt()).isEqualTo(new Scn(900));
        assertThat(dictionary.readFrom()).isEqualTo(new Scn(900));
        assertThat(h2.statements)
                .allSatisfy(
                        sql -> assertThat(PlSql.syntaxError(sql + ";")).as(sql).isNull());
        assertThat(h2.statements)
                .filteredOn(sql -> sql.contains("ROWID"))
                .hasSize(CatalogTable.values().length)
                .allMatch(sql -> sql.contains(" AS OF SCN 900 ") && !sql.contains("PASSWORD"));
    }

    @Test
    void pluggableDatabaseAddsItsOwnLogging() throws SQLException {
        h2.enterPdb("SALES", true);
        Dictionary dictionary = LiveCatalog.load(h2.connection(), null);

        assertThat(dictionary.containerId()).isEqualTo(3);
        assertThat(dictionary.containerName()).isEqualTo("SALES");
        assertThat(dictionary.tableOfObject(500).logsAllColumns()).isTrue();
    }

    @Test
    void columnThatAnOlderVersionLacksIsLeftOut() throws SQLException {
        h2.run("ALTER TABLE SYS.ECOL$ DROP COLUMN GUARD_ID");

        assertThat(LiveCatalog.load(h2.connection(), null)
                        .tableOfObject(500)
                        .layout()
                        .addedDefaults())
                .hasSize(1);
    }

    @Test
    void missingPrivilegeGivesTheGrant() {
        h2.denied = "SYS.ICOL$";

        assertThatThrownBy(() -> LiveCatalog.load(h2.connection(), null))
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("GRANT SELECT, FLASHBACK ON SYS.ICOL$");
    }
}
