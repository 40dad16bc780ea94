package io.redolent.connector.jdbc;

import io.redolent.decoder.dictionary.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.errors.ConnectException;

/** The tables in which a Virtual Private Database policy can hide rows or values from the user, with no error. */
record RowPolicies(Set<List<String>> ownersAndNames) {
    private static final String QUERY = "SELECT OBJECT_OWNER, OBJECT_NAME FROM ALL_POLICIES WHERE SEL = 'YES' AND"
            + " ENABLE = 'YES' AND NOT EXISTS (SELECT 1 FROM SESSION_PRIVS WHERE PRIVILEGE = 'EXEMPT ACCESS POLICY')";

    static RowPolicies of(Connection connection) {
        Set<List<String>> tables = new HashSet<>();
        try (PreparedStatement statement = connection.prepareStatement(QUERY);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                tables.add(List.of(rows.getString(1), rows.getString(2)));
            }
        } catch (SQLException e) {
            throw new ConnectException("ALL_POLICIES cannot be read: " + e.getMessage(), e);
        }
        return new RowPolicies(tables);
    }

    void requireNoneOn(Table table) {
        if (ownersAndNames.contains(List.of(table.owner(), table.name()))) {
            throw new ConnectException("Table " + table + " has a row policy, so a query may lack rows or values that"
                    + " the table holds. To go on, run GRANT EXEMPT ACCESS POLICY TO <user>;");
        }
    }
}
