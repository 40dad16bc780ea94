package io.redolent.connector.column;

import org.apache.kafka.connect.data.SchemaBuilder;

/**
 * A Connect type for an Oracle type.
 *
 * @param widerSetting the setting under which every value of the Oracle type fits; empty if they all do
 */
record Mapping(SchemaBuilder schema, ValueReader reader, String widerSetting) {
    Mapping(SchemaBuilder schema, ValueReader reader) {
        this(schema, reader, "");
    }
}
