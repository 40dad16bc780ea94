package io.redolent.converters.avro;

import static io.redolent.converters.avro.AvroNames.parameter;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.avro.AvroTypeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema.Type;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Translates one Connect schema to Avro. Even the order of properties counts: a registry may compare the text. */
@SuppressWarnings("BadImport") // Type is Avro's and Schema.Type is Connect's.
final class AvroSchemas {
    private static final org.apache.avro.Schema NULL = org.apache.avro.Schema.create(Type.NULL);
    private static final int MAX_DEPTH = 100;

    private final boolean metaData;
    private final UnaryOperator<String> names;
    private final Map<Schema, org.apache.avro.Schema> records = new HashMap<>();
    private int unnamedRecords;
    private int depth;

    private AvroSchemas(boolean metaData, UnaryOperator<String> names) {
        this.metaData = metaData;
        this.names = names;
    }

    static org.apache.avro.Schema of(Schema schema, boolean metaData, UnaryOperator<String> names) {
        return new AvroSchemas(metaData, names).translate(schema);
    }

    static String scrub(String name) {
        return URLEncoder.encode(name, UTF_8).replaceFirst("^(?=\\d)", "x").replaceAll("\\W", "_");
    }

    private org.apache.avro.Schema translate(Schema schema) {
        org.apache.avro.Schema present = required(schema);
        if (!schema.isOptional()) {
            return present;
        }
        List<org.apache.avro.Schema> branches =
                new ArrayList<>(present.isUnion() ? present.getTypes() : List.of(present));
        boolean nullLast = schema.defaultValue() != null && schema.type() != Schema.Type.STRUCT;
        branches.add(nullLast ? branches.size() : 0, NULL);
        return org.apache.avro.Schema.createUnion(branches);
    }

    private org.apache.avro.Schema required(Schema schema) {
        if (++depth > MAX_DEPTH) {
            throw new DataException("A schema that contains itself is not supported");
        }
        org.apache.avro.Schema avro = switch (schema.type()) {
            case BOOLEAN -> primitive(schema, Type.BOOLEAN);
            case INT8, INT16, INT32 -> primitive(schema, Type.INT);
            case INT64 -> primitive(schema, Type.LONG);
            case FLOAT32 -> primitive(schema, Type.FLOAT);
            case FLOAT64 -> primitive(schema, Type.DOUBLE);
            case STRING -> primitive(schema, Type.STRING);
            case BYTES -> annotate(schema, bytes(schema));
            case ARRAY -> annotate(schema, org.apache.avro.Schema.createArray(translate(schema.valueSchema())));
            case MAP -> annotate(schema, map(schema));
            case STRUCT -> AvroNames.UNION.equals(schema.name()) ? union(schema) : record(schema);
        };
        depth--;
        return avro;
    }

    private org.apache.avro.Schema primitive(Schema schema, Type type) {
        return annotate(schema, org.apache.avro.Schema.create(type));
    }

    private org.apache.avro.Schema bytes(Schema schema) {
        String size = parameter(schema, AvroNames.FIXED_SIZE);
        org.apache.avro.Schema avro = size == null || schema.name() == null
                ? org.apache.avro.Schema.create(Type.BYTES)
                : org.apache.avro.Schema.createFixed(fullName(schema.name()), null, null, Integer.parseInt(size));
        if (Decimal.LOGICAL_NAME.equals(schema.name())) {
            String precision = parameter(schema, AvroNames.PRECISION);
            avro.addProp(
                    Decimal.SCALE_FIELD, Integer.valueOf(schema.parameters().get(Decimal.SCALE_FIELD)));
            avro.addProp("precision", precision == null ? AvroNames.DEFAULT_PRECISION : Integer.parseInt(precision));
        }
        return avro;
    }

    private org.apache.avro.Schema map(Schema schema) {
        if (AvroNames.hasStringKeys(schema)) {
            return org.apache.avro.Schema.createMap(translate(schema.valueSchema()));
        }
        org.apache.avro.Schema entry = org.apache.avro.Schema.createRecord(
                schema.name() == null ? AvroNames.MAP_ENTRY : fullName(schema.name()),
                null,
                null,
                false,
                List.of(field("key", schema.keySchema(), null), field("value", schema.valueSchema(), null)));
        if (schema.name() != null) {
            entry.addProp(AvroNames.INTERNAL_TYPE, "MapEntry");
        }
        return org.apache.avro.Schema.createArray(entry);
    }

    private org.apache.avro.Schema union(Schema schema) {
        return org.apache.avro.Schema.createUnion(schema.fields().stream()
                .map(branch -> required(branch.schema()))
                .toList());
    }

    /** Equal structs are one record, optional or not. That decides how unnamed ones are numbered. */
    private org.apache.avro.Schema record(Schema schema) {
        Schema shape = new ConnectSchema(
                Schema.Type.STRUCT,
                false,
                schema.defaultValue(),
                schema.name(),
                schema.version(),
                schema.doc(),
                schema.parameters(),
                schema.fields(),
                null,
                null);
        org.apache.avro.Schema record = records.get(shape);
        if (record == null) {
            String name = schema.name() == null ? nextUnnamed() : fullName(schema.name());
            List<org.apache.avro.Schema.Field> fields = new ArrayList<>();
            for (Field field : schema.fields()) {
                String doc = parameter(schema, AvroNames.FIELD_DOC_PREFIX + field.name());
                fields.add(field(names.apply(field.name()), field.schema(), doc));
            }
            String doc = parameter(schema, AvroNames.RECORD_DOC);
            record = annotate(schema, org.apache.avro.Schema.createRecord(name, doc, null, false, fields));
            records.put(shape, record);
        }
        return record;
    }

    private String nextUnnamed() {
        unnamedRecords++;
        return AvroNames.UNNAMED + (unnamedRecords == 1 ? "" : unnamedRecords);
    }

    private String fullName(String name) {
        return Arrays.stream(name.split("\\.")).map(names).collect(Collectors.joining("."));
    }

    private org.apache.avro.Schema.Field field(String name, Schema schema, @Nullable String doc) {
        org.apache.avro.Schema type = translate(schema);
        boolean hasDefault = schema.isOptional() || schema.defaultValue() != null;
        try {
            return new org.apache.avro.Schema.Field(
                    name, type, doc, hasDefault ? withDoubles(json(schema, schema.defaultValue())) : null);
        } catch (AvroTypeException e) {
            // Avro cannot state every default, such as a map with other keys than strings. connect.default has it.
            return new org.apache.avro.Schema.Field(name, type, doc);
        }
    }

    private org.apache.avro.Schema annotate(Schema schema, org.apache.avro.Schema avro) {
        Map<String, String> parameters =
                new LinkedHashMap<>(schema.parameters() == null ? Map.of() : schema.parameters());
        boolean ownsDefault =
                parameters.remove(AvroNames.DEFAULT_IS_THE_FIELDS) == null && schema.defaultValue() != null;
        if (metaData) {
            addIfPresent(avro, AvroNames.DOC, schema.doc());
            addIfPresent(avro, AvroNames.VERSION, schema.version());
            addIfPresent(avro, AvroNames.PARAMETERS, parameters.isEmpty() ? null : parameters);
            addIfPresent(avro, AvroNames.DEFAULT, ownsDefault ? json(schema, schema.defaultValue()) : null);
            addIfPresent(avro, AvroNames.NAME, schema.name());
            if (schema.type() == Schema.Type.INT8 || schema.type() == Schema.Type.INT16) {
                avro.addProp(AvroNames.TYPE, schema.type().getName());
            }
        }
        if (schema.name() != null) {
            addIfPresent(avro, AvroNames.LOGICAL_TYPE, AvroNames.LOGICAL_TYPES.get(schema.name()));
        }
        parameters.forEach(
                (key, value) -> addIfPresent(avro, key, key.startsWith(AvroNames.SHARED_PREFIX) ? value : null));
        return avro;
    }

    private static void addIfPresent(org.apache.avro.Schema avro, String property, @Nullable Object value) {
        if (value != null) {
            avro.addProp(property, value);
        }
    }

    /** A default, as the maps, lists and scalars that Avro prints as JSON. */
    private Object json(Schema schema, @Nullable Object logical) {
        if (logical == null) {
            return JsonProperties.NULL_VALUE;
        }
        Object value = LogicalValues.toPlain(schema).apply(logical);
        return switch (schema.type()) {
            case INT8, INT16 -> ((Number) value).intValue();
            case BYTES -> new String(LogicalValues.bytes(value), ISO_8859_1);
            case ARRAY ->
                ((Collection<?>) value)
                        .stream().map(item -> json(schema.valueSchema(), item)).toList();
            case MAP -> mapJson(schema, (Map<?, ?>) value);
            case STRUCT -> structJson(schema, (Struct) value);
            default -> value;
        };
    }

    /** Confluent prints the floats of a field's default with a double's digits, but not those of connect.default. */
    private static Object withDoubles(Object json) {
        if (json instanceof List<?> items) {
            return items.stream().map(AvroSchemas::withDoubles).toList();
        }
        if (json instanceof Map<?, ?> members) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            members.forEach((key, member) -> copy.put(key, withDoubles(member)));
            return copy;
        }
        return json instanceof Float number ? (Object) number.doubleValue() : json;
    }

    private Object mapJson(Schema schema, Map<?, ?> map) {
        if (!AvroNames.hasStringKeys(schema)) {
            return map.entrySet().stream()
                    .map(e -> List.of(json(schema.keySchema(), e.getKey()), json(schema.valueSchema(), e.getValue())))
                    .toList();
        }
        Map<Object, Object> members = new LinkedHashMap<>();
        map.forEach((key, value) -> members.put(key, json(schema.valueSchema(), value)));
        return members;
    }

    private Object structJson(Schema schema, Struct struct) {
        Map<String, Object> members = new LinkedHashMap<>();
        schema.fields()
                .forEach(field -> members.put(names.apply(field.name()), json(field.schema(), struct.get(field))));
        return AvroNames.UNION.equals(schema.name())
                ? members.values().iterator().next()
                : members;
    }
}
