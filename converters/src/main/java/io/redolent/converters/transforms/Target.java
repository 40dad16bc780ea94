package io.redolent.converters.transforms;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A short session with the target database. It excludes the sessions of other tasks until it is closed. */
final class Target implements AutoCloseable {
    static final String STATE_TABLE = "redolent_tables";

    final Dialect dialect;
    private final Connection connection;

    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    Target(Connection connection) throws SQLException {
        this.connection = connection;
        try {
            String product = connection.getMetaData().getDatabaseProductName();
            dialect =
                    product.equals("PostgreSQL") ? new PostgresDialect() : new MariaDbDialect(product.equals("MySQL"));
            execute(dialect.lockQuery());
            if (!table(STATE_TABLE).exists()) {
                String name = dialect.text(2).sql();
                execute("CREATE TABLE " + STATE_TABLE + " (name " + name + " PRIMARY KEY, source " + name
                        + " NOT NULL, state " + dialect.text(0).sql() + " NOT NULL)");
            }
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** The table for a topic: named as the stock sink names it, unless one exists with the topic's own letter case. */
    TargetTable tableFor(String topic) throws SQLException {
        String name = topic.replace('.', '_');
        TargetTable asWritten = table(name);
        return asWritten.exists() ? asWritten : table(dialect.name(name));
    }

    TargetTable table(String name) throws SQLException {
        Set<String> key = new HashSet<>();
        try (ResultSet rows =
                connection.getMetaData().getPrimaryKeys(connection.getCatalog(), connection.getSchema(), name)) {
            while (rows.next()) {
                key.add(rows.getString("COLUMN_NAME"));
            }
        }
        String sql = "SELECT column_name, data_type, character_maximum_length, numeric_precision,"
                + " coalesce(numeric_scale, datetime_precision), is_nullable, collation_name FROM information_schema.columns"
                + " WHERE table_schema = " + dialect.currentSchemaFunction()
                + " AND table_name = ? ORDER BY ordinal_position";
        return new TargetTable(
                name,
                query(
                        sql,
                        name,
                        row -> new TargetTable.Column(
                                row.getString(1),
                                dialect.describe(row.getString(2), row.getLong(3), row.getInt(4), row.getInt(5)),
                                row.getString(6).equals("YES"),
                                key.contains(row.getString(1)),
                                row.getString(7))));
    }

    List<String> dropsOfUniqueIndexes(String table) throws SQLException {
        if (!dialect.upsertsByAnyUniqueIndex()) {
            return List.of();
        }
        return query(
                "SELECT DISTINCT index_name FROM information_schema.statistics WHERE table_schema = database()"
                        + " AND table_name = ? AND non_unique = 0 AND index_name <> 'PRIMARY'",
                table,
                row -> "DROP INDEX " + dialect.quote(row.getString(1)) + " ON " + dialect.quote(table));
    }

    TableState state(String table) throws SQLException {
        List<String> stored =
                query("SELECT state FROM " + STATE_TABLE + " WHERE name = ?", table, row -> row.getString(1));
        return stored.isEmpty() ? new TableState() : TableState.parse(stored.get(0));
    }

    List<String> tablesOf(String source) throws SQLException {
        return query("SELECT name FROM " + STATE_TABLE + " WHERE source = ?", source, row -> row.getString(1));
    }

    void save(String table, TableState state) throws SQLException {
        for (String sql : List.of(
                "UPDATE " + STATE_TABLE + " SET source = ?, state = ? WHERE name = ?",
                "INSERT INTO " + STATE_TABLE + " (source, state, name) VALUES (?, ?, ?)")) {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                statement.setString(1, state.source);
                statement.setString(2, state.toJson());
                statement.setString(3, table);
                if (statement.executeUpdate() > 0) {
                    return;
                }
            }
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private <T> List<T> query(String sql, String parameter, RowReader<T> reader) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, parameter);
            List<T> results = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
            }
            return results;
        }
    }
}
