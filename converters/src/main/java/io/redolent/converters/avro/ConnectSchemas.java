package io.redolent.converters.avro;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema.Type;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Translates one Avro schema to Connect. */
@SuppressWarnings("BadImport") // Type is Avro's and Schema.Type is Connect's.
final class ConnectSchemas {
    private final boolean metaData;
    private final Set<String> openRecords = new HashSet<>();

    private ConnectSchemas(boolean metaData) {
        this.metaData = metaData;
    }

    /** The version is the subject's, for a schema that has none of its own. */
    static Schema of(org.apache.avro.Schema avro, boolean metaData, @Nullable Integer version) {
        SchemaBuilder builder = new ConnectSchemas(metaData).translate(avro, null);
        if (builder.version() == null && version != null) {
            builder.version(version);
        }
        return builder.build();
    }

    static boolean isEntryArray(org.apache.avro.Schema avro) {
        if (avro.getType() != Type.ARRAY || avro.getElementType().getType() != Type.RECORD) {
            return false;
        }
        org.apache.avro.Schema entry = avro.getElementType();
        return (entry.getFullName().equals(AvroNames.MAP_ENTRY)
                        || "MapEntry".equals(entry.getProp(AvroNames.INTERNAL_TYPE)))
                && entry.getFields().stream()
                        .map(org.apache.avro.Schema.Field::name)
                        .toList()
                        .equals(List.of("key", "value"));
    }

    private Schema plain(org.apache.avro.Schema avro) {
        return translate(avro, null).build();
    }

    private SchemaBuilder translate(org.apache.avro.Schema avro, @Nullable Object fieldDefault) {
        if (avro.isUnion()) {
            return union(avro, fieldDefault);
        }
        SchemaBuilder builder = type(avro);
        if (builder.version() == null && avro.getObjectProp(AvroNames.VERSION) instanceof Number version) {
            builder.version(version.intValue());
        }
        if (metaData && avro.getProp(AvroNames.DOC) != null) {
            builder.doc(avro.getProp(AvroNames.DOC));
        }
        if (metaData && avro.getObjectProp(AvroNames.PARAMETERS) instanceof Map<?, ?> parameters) {
            parameters.forEach((key, value) -> builder.parameter(key.toString(), value.toString()));
        }
        avro.getObjectProps().forEach((key, value) -> {
            if (key.startsWith(AvroNames.SHARED_PREFIX)) {
                builder.parameter(key, value.toString());
            }
        });
        String name = name(avro);
        if (builder.name() == null && name != null && !name.startsWith(AvroNames.UNNAMED)) {
            builder.name(name);
        }
        return withDefault(builder, avro, fieldDefault);
    }

    private static @Nullable String name(org.apache.avro.Schema avro) {
        if (avro.getProp(AvroNames.NAME) != null) {
            return avro.getProp(AvroNames.NAME);
        }
        return List.of(Type.RECORD, Type.ENUM, Type.FIXED).contains(avro.getType()) ? avro.getFullName() : null;
    }

    private SchemaBuilder type(org.apache.avro.Schema avro) {
        String logical = String.valueOf(avro.getProp(AvroNames.LOGICAL_TYPE));
        return switch (avro.getType()) {
            case BOOLEAN -> SchemaBuilder.bool();
            case INT -> integer(logical, String.valueOf(avro.getProp(AvroNames.TYPE)));
            case LONG -> logical.equals("timestamp-millis") ? Timestamp.builder() : SchemaBuilder.int64();
            case FLOAT -> SchemaBuilder.float32();
            case DOUBLE -> SchemaBuilder.float64();
            case STRING -> SchemaBuilder.string();
            case BYTES -> bytes(avro, logical);
            case FIXED -> bytes(avro, logical).parameter(AvroNames.FIXED_SIZE, String.valueOf(avro.getFixedSize()));
            case ENUM -> enumeration(avro);
            case ARRAY ->
                isEntryArray(avro) ? entries(avro.getElementType()) : SchemaBuilder.array(plain(avro.getElementType()));
            case MAP -> SchemaBuilder.map(Schema.STRING_SCHEMA, plain(avro.getValueType()));
            case RECORD -> record(avro);
            case NULL, UNION ->
                throw new DataException(
                        "Connect has no type for Avro's " + avro.getType().getName());
        };
    }

    private static SchemaBuilder integer(String logical, String connectType) {
        return switch (logical) {
            case "date" -> Date.builder();
            case "time-millis" -> Time.builder();
            default ->
                switch (connectType) {
                    case "int8" -> SchemaBuilder.int8();
                    case "int16" -> SchemaBuilder.int16();
                    default -> SchemaBuilder.int32();
                };
        };
    }

    private static SchemaBuilder bytes(org.apache.avro.Schema avro, String logical) {
        if (!logical.equals("decimal")) {
            return SchemaBuilder.bytes();
        }
        SchemaBuilder decimal = Decimal.builder(AvroNames.scale(avro));
        if (avro.getObjectProp("precision") instanceof Number digits
                && digits.intValue() != AvroNames.DEFAULT_PRECISION) {
            decimal.parameter(AvroNames.PRECISION, digits.toString());
        }
        return decimal;
    }

    private SchemaBuilder enumeration(org.apache.avro.Schema avro) {
        SchemaBuilder builder = SchemaBuilder.string();
        keep(builder, AvroNames.ENUM_DOC_PREFIX + avro.getName(), avro.getDoc());
        keep(builder, AvroNames.ENUM_DEFAULT_PREFIX + avro.getName(), avro.getEnumDefault());
        builder.parameter(AvroNames.ENUM, avro.getFullName());
        avro.getEnumSymbols().forEach(symbol -> builder.parameter(AvroNames.ENUM + "." + symbol, symbol));
        return builder;
    }

    private SchemaBuilder entries(org.apache.avro.Schema entry) {
        return SchemaBuilder.map(
                plain(entry.getField("key").schema()),
                plain(entry.getField("value").schema()));
    }

    private SchemaBuilder record(org.apache.avro.Schema avro) {
        if (!openRecords.add(avro.getFullName())) {
            throw new DataException(avro.getFullName() + " contains itself, which is not supported");
        }
        SchemaBuilder builder = SchemaBuilder.struct();
        keep(builder, AvroNames.RECORD_DOC, avro.getDoc());
        for (org.apache.avro.Schema.Field field : avro.getFields()) {
            keep(builder, AvroNames.FIELD_DOC_PREFIX + field.name(), field.doc());
            builder.field(
                    field.name(), translate(field.schema(), field.defaultVal()).build());
        }
        openRecords.remove(avro.getFullName());
        return builder;
    }

    /** Null beside one type makes it optional. Any other union is a struct with a field for each branch. */
    private SchemaBuilder union(org.apache.avro.Schema avro, @Nullable Object fieldDefault) {
        List<org.apache.avro.Schema> branches = avro.getTypes().stream()
                .filter(type -> type.getType() != Type.NULL)
                .toList();
        if (branches.size() == 1) {
            SchemaBuilder only = translate(branches.get(0), null);
            return avro.isNullable() ? only.optional() : only;
        }
        SchemaBuilder builder = SchemaBuilder.struct().name(AvroNames.UNION);
        branches.forEach(branch -> builder.field(
                branch.getName(), translate(branch, null).optional().build()));
        return withDefault(avro.isNullable() ? builder.optional() : builder, avro, fieldDefault);
    }

    private SchemaBuilder withDefault(
            SchemaBuilder builder, org.apache.avro.Schema avro, @Nullable Object fieldDefault) {
        Object own = avro.isUnion() ? null : avro.getObjectProp(AvroNames.DEFAULT);
        if (own == null && fieldDefault != null) {
            keep(builder, AvroNames.DEFAULT_IS_THE_FIELDS, "true");
        }
        Object json = own == null ? fieldDefault : own;
        if (json == null || json.equals(JsonProperties.NULL_VALUE)) {
            return builder;
        }
        byte[] encoded;
        try {
            encoded = FieldDefaults.encode(new org.apache.avro.Schema.Field("default", avro, null, json));
        } catch (AvroRuntimeException e) {
            // A default that is not valid Avro plays no part in reading a value.
            return builder;
        }
        return builder.defaultValue(Readers.compile(avro, builder).read(new AvroInput(encoded, 0)));
    }

    private void keep(SchemaBuilder builder, String parameter, @Nullable String value) {
        if (metaData && value != null) {
            builder.parameter(parameter, value);
        }
    }
}
