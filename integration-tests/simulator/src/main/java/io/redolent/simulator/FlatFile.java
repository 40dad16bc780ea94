package io.redolent.simulator;

import io.redolent.simulator.value.Type;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** LogMiner's flat file: the catalog's rows in declared order, with no ROWIDs and with password hashes. */
final class FlatFile {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("MM/dd/yyyy HH:mm:ss", Locale.ROOT);
    private static final Set<String> LEFT_OUT = Set.of("ECOL$", "DEFERRED_STG$", "LOBCOMPPART$");

    private final Database database;
    private final StringBuilder text = new StringBuilder("-- Dictionary file for the Oracle LogMiner\n\n");

    FlatFile(Database database) {
        this.database = database;
    }

    String text() {
        Map<String, Object> facts = LogMinerBuild.facts(database, database.scn());
        List<String> declared = new ArrayList<>();
        List<String> values = new ArrayList<>();
        facts.forEach((name, value) -> {
            declared.add(name + (value instanceof String ? " VARCHAR2(64)" : " NUMBER(22)"));
            values.add(value instanceof String ? "'" + value + "'" : value.toString());
        });
        create("DICTIONARY", declared);
        insert("DICTIONARY", values);
        database.catalog.tables().stream()
                .filter(table -> !LEFT_OUT.contains(table.name()))
                .forEach(this::table);
        return text.toString();
    }

    /** TAB$.PROPERTY is cut in two. */
    private void table(Table table) {
        List<String> declared = new ArrayList<>();
        for (Column column : table.columns()) {
            declared.add(
                    column.name() + " " + (column.type().equals(Type.NUMBER) ? "NUMBER(22)" : Sql.type(column.type())));
            if (isCut(table, column)) {
                declared.add("UPROPERTY NUMBER(22)");
            }
        }
        create(table.name(), declared);
        text.append("CREATE_INDEX %1$s_INDEX ON %1$s_TABLE (%2$s);\n\n"
                .formatted(table.name(), table.columns().get(0).name()));
        for (Row row : table.rows()) {
            List<String> values = new ArrayList<>();
            for (Column column : table.columns()) {
                String value = row.get(column.name());
                if (value != null && isCut(table, column)) {
                    values.add(Long.toString(Long.parseLong(value) & 0xffff_ffffL));
                    values.add(Long.toString(Long.parseLong(value) >>> 32));
                } else {
                    values.add(literal(column.type(), value));
                }
            }
            insert(table.name(), values);
        }
    }

    private static boolean isCut(Table table, Column column) {
        return table.name().equals("TAB$") && column.name().equals("PROPERTY");
    }

    private static String literal(Type type, @Nullable String value) {
        if (type.isText()) {
            return "'" + Objects.requireNonNullElse(value, "").replace("'", "''") + "'";
        }
        if (value != null && type.equals(Type.DATE)) {
            return "to_date('" + TIME.format(LocalDateTime.parse(value)) + "', 'MM/DD/YYYY HH24:MI:SS')";
        }
        return Objects.requireNonNullElse(value, "");
    }

    private void create(String table, List<String> columns) {
        text.append("CREATE_TABLE %s_TABLE ( %s);\n\n".formatted(table, String.join(", ", columns)));
    }

    private void insert(String table, List<String> values) {
        text.append("INSERT_INTO %s_TABLE VALUES (%s);\n\n".formatted(table, String.join(",", values)));
    }
}
