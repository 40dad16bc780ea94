package io.redolent.demo;

import io.redolent.cluster.Database;
import io.redolent.simulator.Table;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shop's tables in PostgreSQL, read in the form in which the simulator gives its own. */
record Replica(Database database, String topicPrefix) {
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    List<String> columns(Table table) {
        String sql =
                "SELECT column_name FROM information_schema.columns WHERE table_name = '%s' ORDER BY ordinal_position";
        return database.query(sql.formatted(name(table))).stream()
                .map(row -> String.valueOf(row.get("column_name")))
                .toList();
    }

    List<Map<String, @Nullable String>> rows(Table table) {
        return database.query("SELECT * FROM " + name(table) + " ORDER BY id").stream()
                .map(Replica::texts)
                .toList();
    }

    boolean hasCopyOf(Table table) {
        return !columns(table).isEmpty() && new HashSet<>(rows(table)).equals(new HashSet<>(table.snapshot()));
    }

    private String name(Table table) {
        return String.join("_", topicPrefix, table.owner(), table.name()).toLowerCase(Locale.ROOT);
    }

    private static Map<String, @Nullable String> texts(Map<String, @Nullable Object> row) {
        Map<String, @Nullable String> texts = new LinkedHashMap<>();
        row.forEach((column, value) -> texts.put(column.toUpperCase(Locale.ROOT), text(value)));
        return texts;
    }

    private static @Nullable String text(@Nullable Object value) {
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        if (value instanceof Timestamp time) {
            return TIMESTAMP.format(time.toLocalDateTime());
        }
        return value == null ? null : value.toString();
    }
}
