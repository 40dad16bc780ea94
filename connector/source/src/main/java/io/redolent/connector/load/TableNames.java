package io.redolent.connector.load;

import io.redolent.decoder.dictionary.Table;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Sets of tables as one regular expression, which matches {@code OWNER.TABLE} or {@code DATABASE.OWNER.TABLE}. */
final class TableNames {
    private final String database;
    private final Pattern pattern;

    TableNames(String database, String expression) {
        this.database = database;
        this.pattern = Pattern.compile(expression, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    /** Throws {@link java.util.regex.PatternSyntaxException}. */
    static String anyOf(List<String> expressions) {
        return Pattern.compile(expressions.stream()
                        .map(expression -> "(?:" + Pattern.compile(expression.strip()) + ")")
                        .collect(Collectors.joining("|")))
                .pattern();
    }

    static String just(Table table) {
        return "(?-i:" + Pattern.quote(table.toString()) + ")";
    }

    boolean has(Table table) {
        return pattern.matcher(table.toString()).matches()
                || pattern.matcher(database + "." + table).matches();
    }
}
