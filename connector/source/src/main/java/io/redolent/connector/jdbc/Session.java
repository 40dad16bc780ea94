package io.redolent.connector.jdbc;

import io.redolent.connector.config.ConnectorSettings;
import io.redolent.decoder.dictionary.Column;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** One thread's connection, opened when it is first needed. */
public final class Session implements AutoCloseable {
    /** The driver takes a linguistic order from the worker's locale, under which ORDER BY and ranges disagree. */
    private static final String BINARY_ORDER = "ALTER SESSION SET NLS_SORT = BINARY NLS_COMP = BINARY";

    private static final int ROWS_PER_FETCH = 1000;

    /** The driver fetches the first 32 KB of each LOB with its row. */
    private static final int LOB_ROWS_PER_FETCH = 50;

    /** Takes a row's stored values in the order of the query's columns. NULL is null. */
    public interface RowSink {
        void accept(byte[][] values) throws InterruptedException;
    }

    private final ConnectorSettings settings;
    private @Nullable Connection connection;

    public Session(ConnectorSettings settings) {
        this.settings = settings;
    }

    public long currentScn() {
        return databaseFact("CURRENT_SCN");
    }

    public void requireDatabase(long idInLogs) {
        long id = databaseFact("DBID");
        if (id != idInLogs) {
            throw new ConnectException("The database.* settings lead to the database with DBID " + id
                    + ", but the logs are those of DBID " + idInLogs);
        }
    }

    public void select(Query query, long scn, RowSink sink) throws InterruptedException {
        try (PreparedStatement statement = connection().prepareStatement(query.sql())) {
            boolean hasLobs = query.columns.stream().anyMatch(Column::storedAsLob);
            statement.setFetchSize(hasLobs ? LOB_ROWS_PER_FETCH : ROWS_PER_FETCH);
            statement.setLong(1, scn);
            int index = 2;
            for (Query.Bind bind : query.binds) {
                StoredValues.bind(statement, index++, bind.type(), bind.value());
            }
            try (ResultSet rows = statement.executeQuery()) {
                read(rows, query.columns, sink);
            }
        } catch (SQLException e) {
            throw FlashbackException.of(query.table, scn, e);
        }
    }

    @Override
    public void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            throw new ConnectException("The database connection cannot be closed: " + e.getMessage(), e);
        }
    }

    private long databaseFact(String column) {
        try (PreparedStatement statement = connection().prepareStatement("SELECT " + column + " FROM V$DATABASE");
                ResultSet rows = statement.executeQuery()) {
            rows.next();
            return rows.getLong(1);
        } catch (SQLException e) {
            throw new ConnectException(
                    "V$DATABASE cannot be read, which needs SELECT on SYS.V_$DATABASE: " + e.getMessage(), e);
        }
    }

    /** Columns are read in order, since a LONG is gone once a later one is read. */
    private static void read(ResultSet rows, List<Column> columns, RowSink sink)
            throws SQLException, InterruptedException {
        StoredValues.Reader[] readers = columns.stream()
                .map(column -> StoredValues.reader(column.type()))
                .toArray(StoredValues.Reader[]::new);
        while (rows.next()) {
            byte[][] values = new byte[readers.length][];
            for (int i = 0; i < readers.length; i++) {
                values[i] = readers[i].read(rows, i + 1);
            }
            sink.accept(values);
        }
    }

    private Connection connection() {
        try {
            if (connection == null) {
                connection = settings.connect();
                try (Statement statement = connection.createStatement()) {
                    statement.execute(BINARY_ORDER);
                }
            }
            return connection;
        } catch (SQLException e) {
            throw new ConnectException("The database connection cannot be opened: " + e.getMessage(), e);
        }
    }
}
