package io.redolent.endtoend;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.redolent.cluster.Database;
import io.redolent.simulator.Column;
import io.redolent.simulator.Table;
import io.redolent.simulator.value.Type;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Compares a target table with the simulator's model of its source, value by value and column by column. */
record TargetRows(Table source, Database target, String topicPrefix) {
    private static final DateTimeFormatter SQL_TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("yyyy-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("[ G]")
            .toFormatter(Locale.US);

    private static final List<String> KEYLESS = List.of("KEYLESS", "EVENTS");

    /** Empty if they are equal. */
    Optional<String> difference() {
        List<Map<String, Object>> expected =
                source.snapshot().stream().map(this::typed).toList();
        List<Map<String, Object>> actual;
        try {
            actual = read();
        } catch (SQLException e) {
            return Optional.of(source + ": " + e.getMessage());
        }
        if (expected.stream()
                .collect(groupingBy(identity(), counting()))
                .equals(actual.stream().collect(groupingBy(identity(), counting())))) {
            return Optional.empty();
        }
        return Optional.of("%s has %d rows and its target %d.%n  Missing: %.2000s%n  Spare: %.2000s"
                .formatted(
                        source,
                        expected.size(),
                        actual.size(),
                        firstNotIn(expected, actual),
                        firstNotIn(actual, expected)));
    }

    private List<Map<String, Object>> read() throws SQLException {
        String name = String.join("_", topicPrefix, source.owner(), source.name());
        boolean isLog = KEYLESS.contains(source.name());
        List<Map<String, Object>> rows = new ArrayList<>();
        try (Connection connection = target.connect();
                Statement statement = connection.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT * FROM " + name + (isLog ? " ORDER BY __scn, __offset" : ""))) {
            while (result.next()) {
                Map<String, Object> row = typed(texts(result));
                switch (isLog ? result.getString("__op") : "c") {
                    case "c", "r" -> rows.add(row);
                    case "t" -> rows.clear();
                    case "d", "u" -> {
                        // An update that changes a value of these tables is a delete and a create.
                        if (!rows.contains(row)) {
                            throw new AssertionError(
                                    "The log of " + source + " changes a row that it does not hold: " + row);
                        }
                        if (result.getString("__op").equals("d")) {
                            rows.remove(row);
                        }
                    }
                    default -> throw new AssertionError(result.getString("__op"));
                }
            }
        }
        return rows;
    }

    private static Map<String, String> texts(ResultSet result) throws SQLException {
        Map<String, String> row = new TreeMap<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            String name = result.getMetaData().getColumnLabel(i).toUpperCase(Locale.ROOT);
            if (!name.startsWith("__")) {
                row.put(
                        name,
                        result.getObject(i) instanceof byte[] || result.getObject(i) instanceof java.sql.Blob
                                ? HexFormat.of().formatHex(result.getBytes(i))
                                : result.getString(i));
            }
        }
        return row;
    }

    /** A column that the source lacks stays in the row, so that it makes a difference. */
    private Map<String, Object> typed(Map<String, String> texts) {
        Map<String, Object> row = new TreeMap<>(texts);
        for (Column column : source.columns()) {
            row.computeIfPresent(column.name(), (name, text) -> value(column.type(), (String) text));
        }
        return row;
    }

    /** From the model's text or a database's. Events have a time's offset but not its region, as Debezium's do. */
    private static Object value(Type type, String text) {
        return switch (type.kind()) {
            case NUMBER -> new BigDecimal(text).stripTrailingZeros();
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case BOOLEAN -> List.of("true", "t", "1").contains(text);
            case BINARY -> text.toUpperCase(Locale.ROOT);
            case DATE, TIMESTAMP ->
                text.contains("T") ? LocalDateTime.parse(text) : LocalDateTime.parse(text, SQL_TIMESTAMP);
            case TIMESTAMP_TZ, TIMESTAMP_LOCAL_TZ -> ZonedDateTime.parse(text).toOffsetDateTime();
            case INTERVAL_MONTHS -> Period.parse(text.replaceFirst("T.*", "")).toTotalMonths();
            case INTERVAL_SECONDS -> Duration.parse(text.replace("0Y0M", ""));
            case TEXT, CHAR, CLOB, ROWID, UROWID, JSON, VECTOR -> text;
        };
    }

    private static Object firstNotIn(List<Map<String, Object>> rows, List<Map<String, Object>> others) {
        return rows.stream().filter(row -> !others.contains(row)).findFirst().orElse(Map.of());
    }
}
