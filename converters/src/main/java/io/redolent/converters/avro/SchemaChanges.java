package io.redolent.converters.avro;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** How the columns of two versions of a schema differ, in words. */
final class SchemaChanges {
    private final Map<String, Schema.Field> before = new LinkedHashMap<>();
    private final Map<String, Schema.Field> after = new LinkedHashMap<>();

    SchemaChanges(Schema before, Schema after) {
        collect(before, "", new HashSet<>(), this.before);
        collect(after, "", new HashSet<>(), this.after);
    }

    List<String> all() {
        List<String> changes = new ArrayList<>();
        after.forEach((name, field) -> {
            Schema.Field old = before.get(name);
            if (old == null) {
                changes.add(name + " was added" + (field.hasDefaultValue() ? "" : " with no default"));
            } else if (!describe(old.schema()).equals(describe(field.schema()))) {
                changes.add(change(name, old, field));
            }
        });
        before.keySet().stream()
                .filter(name -> !after.containsKey(name))
                .forEach(name -> changes.add(name + " was removed"));
        return changes;
    }

    /** Changes that a registry cannot see: the same number now means another time. */
    List<String> ofUnit() {
        List<String> changes = new ArrayList<>();
        after.forEach((name, field) -> {
            Schema.Field old = before.get(name);
            if (old != null
                    && isInteger(old.schema())
                    && isInteger(field.schema())
                    && !Objects.equals(unit(meaning(old.schema())), unit(meaning(field.schema())))) {
                changes.add(change(name, old, field));
            }
        });
        return changes;
    }

    /** Whether both name a unit of time, and not the same. */
    static boolean unitsDiffer(@Nullable String connectName, Schema avro) {
        String ours = unit(connectName);
        String theirs = unit(meaning(avro));
        return ours != null && theirs != null && !ours.equals(theirs);
    }

    static String describe(Schema schema) {
        if (schema.isUnion()) {
            return schema.getTypes().stream().map(SchemaChanges::describe).collect(Collectors.joining(" or "));
        }
        String meaning = meaning(schema);
        return schema.getName() + (meaning == null ? "" : " (" + meaning + ")");
    }

    private static String change(String name, Schema.Field old, Schema.Field field) {
        return name + " changed from " + describe(old.schema()) + " to " + describe(field.schema());
    }

    private static @Nullable String meaning(Schema schema) {
        Schema type = present(schema);
        return type.getProp(type.getProp(AvroNames.NAME) == null ? AvroNames.LOGICAL_TYPE : AvroNames.NAME);
    }

    /** One word for each unit, whether Debezium, Connect or Avro names it. Null for a plain number. */
    private static @Nullable String unit(@Nullable String meaning) {
        if (meaning == null) {
            return null;
        }
        String name = meaning.replaceFirst("^(io\\.debezium\\.time|org\\.apache\\.kafka\\.connect\\.data)\\.", "")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(?:local-)?(time|timestamp)-(?:millis|(micro|nano)s)$", "$2$1");
        return name.matches("date|(micro|nano)?(time|timestamp|duration)") ? name : null;
    }

    private static boolean isInteger(Schema schema) {
        Schema.Type type = present(schema).getType();
        return type == Schema.Type.INT || type == Schema.Type.LONG;
    }

    private static Schema present(Schema schema) {
        return schema.isUnion()
                ? schema.getTypes().stream()
                        .filter(type -> !type.isNullable())
                        .findFirst()
                        .orElse(schema)
                : schema;
    }

    /** A record that is used twice, as an envelope's row is, is listed once. */
    private static void collect(Schema schema, String path, Set<String> seen, Map<String, Schema.Field> fields) {
        Schema type = present(schema);
        if (type.getType() == Schema.Type.ARRAY) {
            collect(type.getElementType(), path, seen, fields);
        } else if (type.getType() == Schema.Type.MAP) {
            collect(type.getValueType(), path, seen, fields);
        } else if (type.getType() == Schema.Type.RECORD && seen.add(type.getFullName())) {
            for (Schema.Field field : type.getFields()) {
                fields.put(path + field.name(), field);
                boolean isRow = path.isEmpty() && field.name().equals("before") && type.getField("after") != null;
                collect(field.schema(), isRow ? "column " : path + field.name() + ".", seen, fields);
            }
        }
    }
}
