package io.redolent.cli;

import io.redolent.simulator.Column;
import io.redolent.simulator.Table;
import io.redolent.simulator.value.Type;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** H2 in Oracle mode, with the few functions that it lacks. It fills its tables from the simulator's model. */
public final class SqlEngine implements AutoCloseable {
    private final Connection connection = DriverManager.getConnection("jdbc:h2:mem:;MODE=Oracle;TIME ZONE=UTC");
    private final List<Table> tables;

    SqlEngine(List<Table> tables, Map<String, List<Map<String, String>>> rows) throws SQLException {
        this.tables = tables;
        Map<String, String> functions = Map.of(
                "UNISTR", "unistr",
                "TO_YMINTERVAL", "months",
                "TO_DSINTERVAL", "seconds",
                "TO_CLOB", "same",
                "TO_NCLOB", "same");
        for (Map.Entry<String, String> function : functions.entrySet()) {
            execute("create alias " + function.getKey() + " for '" + getClass().getName() + "." + function.getValue()
                    + "'");
        }
        for (Table table : tables) {
            execute("create schema if not exists " + quoted(table.owner()));
            execute("create table " + name(table)
                    + each(table, column -> quoted(column.name()) + " " + sqlType(column.type())));
            fill(table, rows.get(table.qualifiedName()));
        }
    }

    public static String unistr(String text) {
        return Pattern.compile("\\\\(\\p{XDigit}{4})")
                .matcher(text)
                .replaceAll(
                        code -> Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(code.group(1), 16))));
    }

    public static long months(String text) {
        String[] parts = text.substring(1).split("-", -1);
        return (text.startsWith("-") ? -1 : 1) * (12 * Long.parseLong(parts[0]) + Long.parseLong(parts[1]));
    }

    public static String seconds(String text) {
        return Duration.parse(text.replaceFirst("([+-])(\\d+) (\\d+):(\\d+):(.+)", "$1P$2DT$3H$4M$5S"))
                .toString();
    }

    public static String same(String text) {
        return text;
    }

    /** Does what SQL*Plus does with its own lines, and spells infinity and a one-statement block as H2 does. */
    void run(String script) throws SQLException {
        execute(script.replace("set define off\n", "")
                .replaceAll("(?ms)^begin (execute immediate .*?;) end;\n/$", "$1")
                // H2's own function loses the sign of an offset of less than an hour.
                .replaceAll(
                        "TO_TIMESTAMP_TZ\\('([^']+) (-00:..)', '([^']+) TZH:TZM'\\)",
                        "cast(TO_TIMESTAMP('$1', '$3') || '$2' as timestamp(9) with time zone)")
                .replaceAll("'(-?)Inf'", "'$1Infinity'"));
    }

    void makeUnique(Table table, String column) throws SQLException {
        execute("alter table " + name(table) + " add unique (" + quoted(column) + ")");
    }

    /** Every row of every table, sorted. */
    List<String> contents() throws SQLException {
        List<String> lines = new ArrayList<>();
        for (Table table : tables) {
            try (Statement query = connection.createStatement();
                    ResultSet rows = query.executeQuery("select * from " + name(table))) {
                while (rows.next()) {
                    StringBuilder line = new StringBuilder(table.name());
                    for (int i = 1; i <= table.columns().size(); i++) {
                        Object value = rows.getObject(i);
                        line.append('|')
                                .append(
                                        value instanceof byte[] raw
                                                ? HexFormat.of().formatHex(raw)
                                                : value);
                    }
                    lines.add(line.toString());
                }
            }
        }
        return lines.stream().sorted().toList();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private void fill(Table table, List<Map<String, String>> rows) throws SQLException {
        try (PreparedStatement insert =
                connection.prepareStatement("insert into " + name(table) + " values " + each(table, column -> "?"))) {
            for (Map<String, String> row : rows) {
                int index = 0;
                for (Column column : table.columns()) {
                    String text = row.get(column.name());
                    insert.setObject(++index, text == null ? null : value(column.type(), text));
                }
                insert.execute();
            }
        }
    }

    private static Object value(Type type, String text) {
        return switch (type.kind()) {
            case NUMBER -> new BigDecimal(text);
            case BINARY -> HexFormat.of().parseHex(text);
            case DATE, TIMESTAMP -> LocalDateTime.parse(text);
            case TIMESTAMP_TZ, TIMESTAMP_LOCAL_TZ -> OffsetDateTime.parse(text.replaceFirst("\\[.*", ""));
            case INTERVAL_MONTHS -> Long.parseLong(text.replaceAll("[PM]", ""));
            case INTERVAL_SECONDS -> Duration.parse(text).toString();
            case BOOLEAN -> Boolean.valueOf(text);
            default -> text;
        };
    }

    private static String sqlType(Type type) {
        return switch (type.kind()) {
            case NUMBER -> "decfloat";
            case BINARY -> "varbinary";
            case DATE, TIMESTAMP -> "timestamp(9)";
            case TIMESTAMP_TZ, TIMESTAMP_LOCAL_TZ -> "timestamp(9) with time zone";
            case INTERVAL_MONTHS -> "bigint";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case BOOLEAN -> "boolean";
            default -> "varchar";
        };
    }

    private static String each(Table table, Function<Column, String> text) {
        return table.columns().stream().map(text).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String name(Table table) {
        return quoted(table.owner()) + "." + quoted(table.name());
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }
}
