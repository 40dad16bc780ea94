package io.redolent.decoder.dictionary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.testing.PlSql;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** On H2, whose only changes to the statements are the removal of AS OF SCN and a name for ROWID. */
class LiveCatalogTest {
    private final SysTables sys = new SysTables();
    private final List<String> statements = new ArrayList<>();
    private Connection h2;
    private String denied = "nothing";

    @BeforeEach
    void createDatabase() throws SQLException {
        h2 = DriverManager.getConnection("jdbc:h2:mem:;MODE=Oracle;NON_KEYWORDS=VALUE,USER");
        run("""
                CREATE SCHEMA SYS;
                CREATE TABLE V$DATABASE AS SELECT 77 DBID, 1000 CURRENT_SCN, 'NO' SUPPLEMENTAL_LOG_DATA_PK, 'NO' SUPPLEMENTAL_LOG_DATA_ALL;
                CREATE TABLE GV$TRANSACTION (START_SCN) AS VALUES (995), (0), (990);
                CREATE TABLE V$DATABASE_INCARNATION (RESETLOGS_ID, STATUS) AS VALUES (1, 'PARENT'), (88, 'CURRENT');
                CREATE TABLE NLS_DATABASE_PARAMETERS AS SELECT 'NLS_CHARACTERSET' PARAMETER, 'AL32UTF8' VALUE;
                CREATE CONSTANT DBTIMEZONE VALUE '+00:00'""");
        sys.keyedTable(500, "Größe");
        sys.column(500, 3, "LEVEL", SysTables.NUMBER_COLUMN + " SCALE=-2");
        sys.insert("ECOL$", "TABOBJ#=500 COLNUM=3 BINARYDEFVAL=C108");
        sys.index(500, 501, "", 3, 1);
        sys.partition(500, 510);
        for (CatalogTable table : CatalogTable.values()) {
            run(SysTables.storedColumns(table).stream()
                    .map(column -> column + " " + type(column))
                    .collect(Collectors.joining(
                            ", ", "CREATE TABLE SYS." + table.oracleName() + " (ROW_ID VARCHAR, ", ")")));
        }
        for (SysTables.Row row : sys.rows) {
            run("INSERT INTO SYS.%s (ROW_ID, %s) VALUES ('%s', %s)"
                    .formatted(
                            row.table().oracleName(),
                            String.join(", ", row.values().keySet()),
                            row.rowId(),
                            row.values().entrySet().stream()
                                    .map(e -> (type(e.getKey()).equals("BLOB") ? "X'" : "'") + e.getValue() + "'")
                                    .collect(Collectors.joining(", "))));
        }
    }

    @AfterEach
    void close() throws SQLException {
        h2.close();
    }

    @Test
    void givesTheSameDictionaryAsAnExtract() {
        assertThat(Described.exported(LiveCatalog.load(oracle(), null))).isEqualTo(Described.exported(sys.snapshot()));
    }

    @Test
    void readsEveryCatalogTableAsOfTheScnWithStatementsThatParse() {
        Dictionary dictionary = LiveCatalog.load(oracle(), new Scn(900));

        assertThat(dictionary.validAt()).isEqualTo(new Scn(900));
        assertThat(dictionary.readFrom()).isEqualTo(new Scn(900));
        assertThat(statements)
                .allSatisfy(
                        sql -> assertThat(PlSql.syntaxError(sql + ";")).as(sql).isNull());
        assertThat(statements)
                .filteredOn(sql -> sql.contains("ROWID"))
                .hasSize(CatalogTable.values().length)
                .allMatch(sql -> sql.contains(" AS OF SCN 900 ") && !sql.contains("PASSWORD"));
    }

    @Test
    void pluggableDatabaseAddsItsOwnLogging() throws SQLException {
        run("""
                ALTER TABLE V$DATABASE ADD CDB VARCHAR DEFAULT 'YES';
                CREATE TABLE DBA_SUPPLEMENTAL_LOGGING AS SELECT 'NO' PRIMARY_KEY, 'YES' ALL_COLUMN;
                CREATE ALIAS SYS_CONTEXT FOR 'io.redolent.decoder.dictionary.LiveCatalogTest$Functions.context'""");
        Dictionary dictionary = LiveCatalog.load(oracle(), null);

        assertThat(dictionary.containerId()).isEqualTo(3);
        assertThat(dictionary.containerName()).isEqualTo("SALES");
        assertThat(dictionary.tableOfObject(500).logsAllColumns()).isTrue();
    }

    @Test
    void columnThatAnOlderVersionLacksIsLeftOut() throws SQLException {
        run("ALTER TABLE SYS.ECOL$ DROP COLUMN GUARD_ID");

        assertThat(LiveCatalog.load(oracle(), null).tableOfObject(500).layout().addedDefaults())
                .hasSize(1);
    }

    @Test
    void missingPrivilegeGivesTheGrant() {
        denied = "SYS.ICOL$";

        assertThatThrownBy(() -> LiveCatalog.load(oracle(), null))
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("GRANT SELECT, FLASHBACK ON SYS.ICOL$");
    }

    private static String type(String column) {
        return switch (column) {
            case "NAME", "PASSWORD" -> "VARCHAR";
            case "BINARYDEFVAL" -> "BLOB";
            case "SPARE1" -> "BIGINT";
            default -> "NUMBER(38)";
        };
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = h2.createStatement()) {
            statement.execute(sql);
        }
    }

    private Connection oracle() {
        return shim(Connection.class, h2);
    }

    private <T> T shim(Class<T> type, T target) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("executeQuery")) {
                        arguments[0] = forH2((String) arguments[0]);
                    }
                    try {
                        Object result = method.invoke(target, arguments);
                        return result instanceof Statement statement ? shim(Statement.class, statement) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    private String forH2(String sql) throws SQLException {
        statements.add(sql);
        if (sql.contains(denied)) {
            throw new SQLException("ORA-00942: table or view does not exist", "42000", 942);
        }
        return sql.replaceAll(" AS OF SCN \\d+", "").replace("ROWIDTOCHAR(ROWID)", "ROW_ID");
    }

    /** H2 calls these by reflection. */
    public static final class Functions {
        private Functions() {}

        public static String context(String namespace, String parameter) {
            return parameter.equals("CON_ID") ? "3" : "SALES";
        }
    }
}
