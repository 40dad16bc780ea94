package io.redolent.connector.jdbc;

import io.redolent.decoder.dictionary.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * The tables in which Virtual Private Database or Data Redaction can hide rows or change values, with no error.
 *
 * @param lackedPrivileges for an owner and a name, the exemptions that the user lacks
 */
record RowPolicies(Map<List<String>, Set<String>> lackedPrivileges) {
    /** Redaction has no ALL_ view, and some releases pad its ENABLE with blanks. */
    private static final String QUERY = """
            SELECT OBJECT_OWNER, OBJECT_NAME, EXEMPTION FROM (
                SELECT OBJECT_OWNER, OBJECT_NAME, 'EXEMPT ACCESS POLICY' EXEMPTION
                FROM ALL_POLICIES WHERE SEL = 'YES' AND ENABLE = 'YES'
                UNION ALL
                SELECT OBJECT_OWNER, OBJECT_NAME, 'EXEMPT REDACTION POLICY'
                FROM REDACTION_POLICIES WHERE TRIM(ENABLE) = 'YES'
            ) p WHERE NOT EXISTS (SELECT 1 FROM SESSION_PRIVS WHERE PRIVILEGE = TRIM(p.EXEMPTION))""";

    static RowPolicies of(Connection connection) {
        Map<List<String>, Set<String>> tables = new HashMap<>();
        try (PreparedStatement statement = connection.prepareStatement(QUERY);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                tables.computeIfAbsent(List.of(rows.getString(1), rows.getString(2)), table -> new TreeSet<>())
                        .add(rows.getString(3));
            }
        } catch (SQLException e) {
            throw new ConnectException(
                    "The row and redaction policies cannot be read, which needs SELECT on SYS.REDACTION_POLICIES: "
                            + e.getMessage(),
                    e);
        }
        return new RowPolicies(tables);
    }

    void requireNoneOn(Table table) {
        Set<String> privileges = lackedPrivileges.get(List.of(table.owner(), table.name()));
        if (privileges != null) {
            throw new ConnectException("Table " + table + " has a row or redaction policy, so a query may not give the"
                    + " rows and values that the table holds. To go on, run GRANT " + String.join(", ", privileges)
                    + " TO <user>;");
        }
    }
}
