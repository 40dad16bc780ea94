package io.redolent.decoder.dictionary;

import io.redolent.simulator.Column;
import io.redolent.simulator.Database;
import io.redolent.simulator.Row;
import io.redolent.simulator.Table;
import io.redolent.simulator.log.LogIdentity;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Oracle's catalog on H2, whose only changes to the statements are the removal of AS OF SCN and a name for ROWID. */
public final class CatalogOnH2 implements AutoCloseable {
    final List<String> statements = new ArrayList<>();
    String denied = "nothing";

    private final Connection h2;

    CatalogOnH2(long databaseId, long resetlogsId, long scn, String transactionStarts) throws SQLException {
        h2 = DriverManager.getConnection("jdbc:h2:mem:;MODE=Oracle;NON_KEYWORDS=VALUE,USER,OFFSET");
        run("""
                CREATE SCHEMA SYS;
                CREATE TABLE V$DATABASE AS SELECT %d DBID, %d CURRENT_SCN, 'NO' SUPPLEMENTAL_LOG_DATA_PK, 'NO' SUPPLEMENTAL_LOG_DATA_ALL;
                CREATE TABLE GV$TRANSACTION (START_SCN) AS VALUES %s;
                CREATE TABLE V$DATABASE_INCARNATION (RESETLOGS_ID, STATUS) AS VALUES (1, 'PARENT'), (%d, 'CURRENT');
                CREATE TABLE V$THREAD (THREAD#, ENABLED) AS VALUES (1, 'PUBLIC'), (2, 'DISABLED');
                CREATE TABLE NLS_DATABASE_PARAMETERS AS SELECT 'NLS_CHARACTERSET' PARAMETER, 'AL32UTF8' VALUE;
                CREATE CONSTANT DBTIMEZONE VALUE '+00:00'""".formatted(databaseId, scn, transactionStarts, resetlogsId));
    }

    /** What a connection to the simulated database would load now. */
    public static Dictionary load(Database database, boolean inPdb) throws SQLException {
        List<Table> tables = database.dictionary().catalogTables();
        LogIdentity identity = database.dictionary().identity();
        String oldest = "(" + database.dictionary().restartScn() + ")";
        try (CatalogOnH2 h2 = new CatalogOnH2(identity.databaseId(), identity.resetlogsId(), database.scn(), oldest)) {
            if (inPdb) {
                h2.enterPdb("PDB1", false);
            }
            h2.create("SEG$", List.of("HWMINCR", "SPARE1"));
            for (Table table : tables) {
                h2.copy(table);
            }
            return LiveCatalog.load(h2.connection(), null);
        }
    }

    void enterPdb(String name, boolean logsAll) throws SQLException {
        run("""
                ALTER TABLE V$DATABASE ADD CDB VARCHAR DEFAULT 'YES';
                CREATE TABLE DBA_SUPPLEMENTAL_LOGGING AS SELECT 'NO' PRIMARY_KEY, '%s' ALL_COLUMN;
                SET @CON_ID = '3';
                SET @CON_NAME = '%s';
                CREATE ALIAS SYS_CONTEXT FOR '%s.context'""".formatted(DatabaseFacts.flag(logsAll), name, CatalogOnH2.class.getName()));
    }

    /** H2 calls it by reflection. */
    public static String context(Connection session, String namespace, String parameter) throws SQLException {
        try (Statement statement = session.createStatement();
                var rows = statement.executeQuery("SELECT @" + parameter)) {
            rows.next();
            return rows.getString(1);
        }
    }

    void create(String table, Collection<String> columns) throws SQLException {
        run(columns.stream()
                .map(column -> column + " " + type(column))
                .collect(Collectors.joining(", ", "CREATE TABLE SYS." + table + " (ROW_ID VARCHAR, ", ")")));
    }

    void insert(String table, String rowId, Map<String, String> values) throws SQLException {
        String literals = values.entrySet().stream()
                .map(e -> (type(e.getKey()).equals("BLOB") ? "X'" : "'") + e.getValue() + "'")
                .collect(Collectors.joining(", "));
        run("INSERT INTO SYS.%s (ROW_ID, %s) VALUES ('%s', %s)"
                .formatted(table, String.join(", ", values.keySet()), rowId, literals));
    }

    void run(String sql) throws SQLException {
        try (Statement statement = h2.createStatement()) {
            statement.execute(sql);
        }
    }

    Connection connection() {
        return shim(Connection.class, h2);
    }

    @Override
    public void close() throws SQLException {
        h2.close();
    }

    private void copy(Table table) throws SQLException {
        List<String> columns = table.columns().stream()
                .map(Column::name)
                .filter(name -> CatalogTable.named(table.name()).field(name) != null || name.equals("REMOTEOWNER"))
                .toList();
        create(table.name(), columns);
        for (Row row : table.rows()) {
            Map<String, String> values = new HashMap<>();
            columns.stream().filter(name -> row.get(name) != null).forEach(name -> values.put(name, row.get(name)));
            insert(table.name(), row.rowId(), values);
        }
    }

    private static String type(String column) {
        return switch (column) {
            case "NAME", "PASSWORD" -> "VARCHAR";
            case "BINARYDEFVAL" -> "BLOB";
            case "SPARE1" -> "BIGINT";
            default -> "NUMBER(38)";
        };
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
}
