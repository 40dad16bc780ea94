package io.redolent.connector.config;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The value of {@code message.key.columns}. Debezium's parser drops a column that does not exist; we must not. */
record ChosenKeys(List<Rule> rules, @Nullable String database) {
    record Rule(Pattern table, List<String> columns) {}

    static ChosenKeys parse(@Nullable String setting, @Nullable String database) {
        List<Rule> rules = new ArrayList<>();
        for (String rule : ConnectorSettings.split(setting, ";")) {
            List<String> halves = ConnectorSettings.split(rule, ":");
            if (halves.size() != 2) {
                throw new IllegalArgumentException(rule + " is not OWNER.TABLE:COLUMN,COLUMN");
            }
            Pattern table = Pattern.compile(halves.get(0), Pattern.CASE_INSENSITIVE);
            List<String> columns = ConnectorSettings.split(halves.get(1), ",");
            columns.forEach(column -> resolve(column, List.of()));
            rules.add(new Rule(table, columns));
        }
        return new ChosenKeys(rules, database);
    }

    /** As in Debezium, the database's name may stand before the table's. */
    boolean applies(Rule rule, String tableName) {
        return rule.table().matcher(tableName).matches()
                || (database != null
                        && rule.table().matcher(database + "." + tableName).matches());
    }

    @Nullable
    List<String> of(String tableName, List<String> columnNames) {
        List<String> columns = rules.stream()
                .filter(rule -> applies(rule, tableName))
                .flatMap(rule -> rule.columns().stream())
                .flatMap(typed -> resolve(typed, columnNames).stream())
                .distinct()
                .toList();
        return columns.isEmpty() ? null : columns;
    }

    /** A name that matches no column stays as typed, so that the dictionary reports it. */
    private static List<String> resolve(String typed, List<String> columnNames) {
        if (columnNames.contains(typed)) {
            return List.of(typed);
        }
        Pattern pattern = Pattern.compile(typed, Pattern.CASE_INSENSITIVE);
        List<String> matches = columnNames.stream()
                .filter(name ->
                        name.equalsIgnoreCase(typed) || pattern.matcher(name).matches())
                .toList();
        return matches.isEmpty() ? List.of(typed) : matches;
    }
}
