package io.redolent.connector.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** What a connection leads to. A copy of the source has the same tables, and would answer with other rows. */
record Peer(long databaseId, String role, @Nullable String container) {
    /** Of {@code V$DATABASE}. A release without containers refuses to be asked for one. */
    static String columns(boolean withContainer) {
        return "DBID, DATABASE_ROLE, " + (withContainer ? "SYS_CONTEXT('USERENV', 'CON_NAME')" : "NULL");
    }

    static Peer of(ResultSet row) throws SQLException {
        return new Peer(row.getLong(1), row.getString(2), row.getString(3));
    }

    boolean isStandby() {
        return role.equals("PHYSICAL STANDBY");
    }

    Peer requireSource(long idInLogs, @Nullable String containerInDictionary) {
        if (databaseId != idInLogs) {
            throw astray("the database with DBID " + databaseId + ", but the logs are those of DBID " + idInLogs);
        }
        if (containerInDictionary != null && !containerInDictionary.equalsIgnoreCase(container)) {
            throw astray("container " + container + ", but the dictionary describes " + containerInDictionary);
        }
        if (role.equals("SNAPSHOT STANDBY")) {
            throw astray("a snapshot standby, whose rows are not the primary's. Connect to the primary or to a"
                    + " physical standby");
        }
        return this;
    }

    private static ConnectException astray(String where) {
        return new ConnectException("The database.* settings lead to " + where);
    }
}
