package io.redolent.converters.avro;

import io.redolent.converters.Structs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema.Type;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a Connect schema and the Avro schema that readers will fetch into a tree of writers. Fields are matched and
 * types are checked here, once, and not for each record.
 */
@SuppressWarnings("BadImport") // Type is Avro's and Schema.Type is Connect's.
final class Writers {
    /** Writes a value that is not null. */
    interface Writer {
        void write(Object value, AvroOutput out);
    }

    /** The commonest types are written without a call through an interface, which the JIT cannot inline. */
    private enum Kind {
        STRING,
        INT,
        LONG,
        OTHER
    }

    /** A place for a value, which may be null. Branches are those of the Avro union there, or -1. */
    record Slot(String path, int nullBranch, int valueBranch, Kind kind, Writer other) {
        void write(@Nullable Object value, AvroOutput out) {
            if (value == null) {
                if (nullBranch < 0) {
                    throw new DataException(path + " is required but null");
                }
                out.writeLong(nullBranch);
                return;
            }
            if (valueBranch >= 0) {
                out.writeLong(valueBranch);
            }
            try {
                switch (kind) {
                    case STRING -> out.writeString((String) value);
                    case INT -> out.writeLong((Integer) value);
                    case LONG -> out.writeLong((Long) value);
                    case OTHER -> other.write(value, out);
                }
            } catch (ClassCastException e) {
                throw new DataException(path + " holds a " + value.getClass().getName() + ", against its schema", e);
            }
        }
    }

    private final UnaryOperator<String> names;

    Writers(UnaryOperator<String> names) {
        this.names = names;
    }

    Slot compile(Schema schema, org.apache.avro.Schema avro, String path) {
        if (!avro.isUnion()) {
            return slot(schema, avro, path, -1, -1);
        }
        int nullBranch = Objects.requireNonNullElse(avro.getIndexNamed("null"), -1);
        if (AvroNames.UNION.equals(schema.name())) {
            return new Slot(path, nullBranch, -1, Kind.OTHER, union(schema, avro, path, nullBranch));
        }
        int branch = branch(schema, avro, path);
        return slot(schema, avro.getTypes().get(branch), path, nullBranch, branch);
    }

    private Slot slot(Schema schema, org.apache.avro.Schema avro, String path, int nullBranch, int valueBranch) {
        if (!holds(avro, schema)) {
            throw mismatch(
                    path, "is " + schema.type().getName() + " but its Avro type is " + SchemaChanges.describe(avro));
        }
        if (SchemaChanges.unitsDiffer(schema.name(), avro)) {
            throw mismatch(path, "is " + schema.name() + " but its Avro type is " + SchemaChanges.describe(avro));
        }
        if (Decimal.LOGICAL_NAME.equals(schema.name()) && LogicalValues.scale(schema) != AvroNames.scale(avro)) {
            throw mismatch(path, "has another scale than its Avro type");
        }
        Writer plain = plain(schema, avro, path);
        if (LogicalValues.isLogical(schema)) {
            UnaryOperator<Object> toPlain = LogicalValues.toPlain(schema);
            return new Slot(path, nullBranch, valueBranch, Kind.OTHER, (v, out) -> plain.write(toPlain.apply(v), out));
        }
        Kind kind = switch (schema.type()) {
            case STRING -> avro.getType() == Type.STRING ? Kind.STRING : Kind.OTHER;
            case INT32 -> Kind.INT;
            case INT64 -> Kind.LONG;
            default -> Kind.OTHER;
        };
        return new Slot(path, nullBranch, valueBranch, kind, plain);
    }

    private Writer plain(Schema schema, org.apache.avro.Schema avro, String path) {
        return switch (schema.type()) {
            case BOOLEAN -> (value, out) -> out.writeByte((Boolean) value ? 1 : 0);
            case INT8 -> (value, out) -> out.writeLong((Byte) value);
            case INT16 -> (value, out) -> out.writeLong((Short) value);
            case INT32, INT64 -> (value, out) -> out.writeLong(((Number) value).longValue());
            case FLOAT32 -> (value, out) -> out.writeFloat((Float) value);
            case FLOAT64 -> (value, out) -> out.writeDouble((Double) value);
            case STRING -> (value, out) -> out.writeLong(symbol(avro, (String) value, path));
            case BYTES ->
                avro.getType() == Type.FIXED
                        ? fixed(schema, avro.getFixedSize(), path)
                        : (value, out) -> out.writeBytes(LogicalValues.bytes(value));
            case ARRAY -> array(compile(schema.valueSchema(), avro.getElementType(), path + "[]"));
            case MAP -> map(schema, avro, path);
            case STRUCT -> record(schema, avro, path);
        };
    }

    private static boolean holds(org.apache.avro.Schema avro, Schema schema) {
        Type type = avro.getType();
        return switch (schema.type()) {
            case BOOLEAN -> type == Type.BOOLEAN;
            case INT8, INT16, INT32 -> type == Type.INT || type == Type.LONG;
            case INT64 -> type == Type.LONG;
            case FLOAT32 -> type == Type.FLOAT;
            case FLOAT64 -> type == Type.DOUBLE;
            case STRING -> type == Type.STRING || type == Type.ENUM;
            case BYTES -> type == Type.BYTES || type == Type.FIXED;
            case ARRAY -> type == Type.ARRAY;
            case MAP -> AvroNames.hasStringKeys(schema) ? type == Type.MAP : ConnectSchemas.isEntryArray(avro);
            case STRUCT -> type == Type.RECORD;
        };
    }

    /** The branch with the schema's own name or type, else the first that can hold its values. */
    private static int branch(Schema schema, org.apache.avro.Schema union, String path) {
        List<org.apache.avro.Schema> fitting =
                union.getTypes().stream().filter(type -> holds(type, schema)).toList();
        if (fitting.isEmpty()) {
            throw mismatch(
                    path, "is " + schema.type().getName() + " but its Avro type is " + SchemaChanges.describe(union));
        }
        return union.getTypes()
                .indexOf(fitting.stream()
                        .filter(type -> type.getFullName().equals(schema.name()) || type.getType() == Type.INT)
                        .findFirst()
                        .orElse(fitting.get(0)));
    }

    private Writer union(Schema schema, org.apache.avro.Schema avro, String path, int nullBranch) {
        Map<String, Slot> branches = new LinkedHashMap<>();
        schema.fields().forEach(field -> branches.put(field.name(), compile(field.schema(), avro, path)));
        return (value, out) -> {
            for (Map.Entry<String, Slot> branch : branches.entrySet()) {
                Object member = ((Struct) value).getWithoutDefault(branch.getKey());
                if (member != null) {
                    branch.getValue().write(member, out);
                    return;
                }
            }
            if (nullBranch < 0) {
                throw new DataException(path + " is a union with no member set");
            }
            out.writeLong(nullBranch);
        };
    }

    private static int symbol(org.apache.avro.Schema avro, String value, String path) {
        if (!avro.hasEnumSymbol(value)) {
            throw new DataException(path + " is not a symbol of " + avro.getFullName());
        }
        return avro.getEnumOrdinal(value);
    }

    private static Writer fixed(Schema schema, int size, String path) {
        boolean decimal = Decimal.LOGICAL_NAME.equals(schema.name());
        return (value, out) -> {
            byte[] bytes = LogicalValues.bytes(value);
            if (decimal ? bytes.length > size : bytes.length != size) {
                throw new DataException(path + " has " + bytes.length + " bytes where its schema says " + size);
            }
            byte[] sign = new byte[size - bytes.length];
            Arrays.fill(sign, (byte) (decimal && bytes[0] < 0 ? -1 : 0));
            out.writeRaw(sign);
            out.writeRaw(bytes);
        };
    }

    private static Writer array(Slot item) {
        return (value, out) -> {
            Collection<?> items = (Collection<?>) value;
            if (!items.isEmpty()) {
                out.writeLong(items.size());
                items.forEach(each -> item.write(each, out));
            }
            out.writeLong(0);
        };
    }

    private Writer map(Schema schema, org.apache.avro.Schema avro, String path) {
        boolean stringKeys = AvroNames.hasStringKeys(schema);
        List<org.apache.avro.Schema> types = stringKeys
                ? List.of(org.apache.avro.Schema.create(Type.STRING), avro.getValueType())
                : avro.getElementType().getFields().stream()
                        .map(org.apache.avro.Schema.Field::schema)
                        .toList();
        Slot key = compile(schema.keySchema(), types.get(0), path + ".key");
        Slot member = compile(schema.valueSchema(), types.get(1), path + ".value");
        return (value, out) -> {
            Map<?, ?> map = stringKeys ? inHashOrder((Map<?, ?>) value) : (Map<?, ?>) value;
            if (!map.isEmpty()) {
                out.writeLong(map.size());
                map.forEach((k, v) -> {
                    key.write(k, out);
                    member.write(v, out);
                });
            }
            out.writeLong(0);
        };
    }

    /** Confluent's order, so that a key with a map in it keeps its bytes and its partition. */
    private static Map<?, ?> inHashOrder(Map<?, ?> map) {
        Map<Object, Object> copy = new HashMap<>();
        map.forEach(copy::put);
        return copy;
    }

    private Writer record(Schema schema, org.apache.avro.Schema avro, String path) {
        Map<String, Field> unmatched = new LinkedHashMap<>();
        schema.fields().forEach(field -> unmatched.put(names.apply(field.name()), field));
        List<Member> members = new ArrayList<>();
        for (org.apache.avro.Schema.Field target : avro.getFields()) {
            Field field = unmatched.remove(target.name());
            String fieldPath = path + "." + target.name();
            if (field != null) {
                Object ifNull =
                        field.schema().isOptional() ? null : field.schema().defaultValue();
                members.add(new Member(field.index(), ifNull, compile(field.schema(), target.schema(), fieldPath)));
            } else if (target.hasDefaultValue()) {
                byte[] encoded = FieldDefaults.encode(target);
                members.add(new Member(
                        -1, encoded, new Slot(fieldPath, -1, -1, Kind.OTHER, (v, out) -> out.writeRaw((byte[]) v))));
            } else {
                throw mismatch(fieldPath, "is missing, and has no default in " + avro.getFullName());
            }
        }
        if (!unmatched.isEmpty()) {
            throw mismatch(path, "has fields that " + avro.getFullName() + " lacks: " + unmatched.keySet());
        }
        Member[] all = members.toArray(Member[]::new);
        return (value, out) -> {
            Struct struct = (Struct) value;
            if (!schema.equals(struct.schema())
                    && !schema.fields().equals(struct.schema().fields())) {
                throw new DataException(path + " holds a struct of another schema");
            }
            @Nullable Object[] values = Structs.slots(struct);
            for (Member member : all) {
                Object own = member.index() < 0 ? null : values[member.index()];
                member.slot().write(own == null ? member.ifNull() : own, out);
            }
        };
    }

    /** A field of a record, and its index in the struct, or -1. Only a required field turns NULL into its default. */
    private record Member(int index, @Nullable Object ifNull, Slot slot) {}

    private static DataException mismatch(String path, String problem) {
        return new DataException(path + " " + problem
                + ". The registered schema does not fit the record, or two different types share one name.");
    }
}
