package io.redolent.converters.avro;

import java.util.Map;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** The names under which Confluent's format keeps what only one of Connect and Avro can say. */
final class AvroNames {
    private static final String NAMESPACE = "io.confluent.connect.avro.";

    static final String UNNAMED = NAMESPACE + "ConnectDefault";
    static final String MAP_ENTRY = NAMESPACE + "MapEntry";
    static final String UNION = NAMESPACE + "Union";

    // Properties of an Avro schema.
    static final String NAME = "connect.name";
    static final String DOC = "connect.doc";
    static final String VERSION = "connect.version";
    static final String DEFAULT = "connect.default";
    static final String PARAMETERS = "connect.parameters";
    static final String TYPE = "connect.type";
    static final String INTERNAL_TYPE = "connect.internal.type";
    static final String LOGICAL_TYPE = "logicalType";

    // Parameters of a Connect schema.
    static final String PRECISION = "connect.decimal.precision";
    static final String FIXED_SIZE = "connect.fixed.size";
    static final String ENUM = NAMESPACE + "Enum";
    static final String ENUM_DOC_PREFIX = NAMESPACE + "enum.doc.";
    static final String ENUM_DEFAULT_PREFIX = NAMESPACE + "enum.default.";
    static final String RECORD_DOC = NAMESPACE + "record.doc";
    static final String FIELD_DOC_PREFIX = NAMESPACE + "field.doc.";
    static final String DEFAULT_IS_THE_FIELDS = NAMESPACE + "field.default";

    /** Such a parameter is also a property, and the other way round. */
    static final String SHARED_PREFIX = "avro";

    static final int DEFAULT_PRECISION = 64;

    static final Map<String, String> LOGICAL_TYPES = Map.of(
            Decimal.LOGICAL_NAME, "decimal",
            Date.LOGICAL_NAME, "date",
            Time.LOGICAL_NAME, "time-millis",
            Timestamp.LOGICAL_NAME, "timestamp-millis");

    private AvroNames() {}

    static @Nullable String parameter(Schema schema, String name) {
        return schema.parameters() == null ? null : schema.parameters().get(name);
    }

    /** Avro's maps have string keys. Any other map is an array of entries. */
    static boolean hasStringKeys(Schema map) {
        return map.keySchema().type() == Schema.Type.STRING && !map.keySchema().isOptional();
    }

    static int scale(org.apache.avro.Schema decimal) {
        return decimal.getObjectProp(Decimal.SCALE_FIELD) instanceof Number scale ? scale.intValue() : 0;
    }
}
