package io.redolent.converters.avro;

import io.redolent.converters.Release;
import io.redolent.converters.registry.RestSchemaRegistry;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;

/** Avro with a schema registry, in the settings, subjects, schemas and bytes of Confluent's AvroConverter. */
public final class AvroConverter implements Converter, Versioned {
    private @Nullable Messages messages;

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        AvroConverterConfig config = new AvroConverterConfig(settings);
        messages = new Messages(config, isKey, new RestSchemaRegistry(config));
    }

    @Override
    public byte @Nullable [] fromConnectData(String topic, @Nullable Schema schema, @Nullable Object value) {
        if (value == null) {
            if (schema != null && !schema.isOptional()) {
                throw new DataException("A null for topic " + topic + " has a schema that is not optional");
            }
            return null;
        }
        if (schema == null) {
            throw new DataException("A record for topic " + topic + " has no schema, which this converter needs");
        }
        return messages().write(topic, schema, value);
    }

    @Override
    public SchemaAndValue toConnectData(String topic, byte @Nullable [] bytes) {
        return bytes == null ? SchemaAndValue.NULL : messages().read(topic, bytes);
    }

    @Override
    public ConfigDef config() {
        return AvroConverterConfig.define();
    }

    @Override
    public String version() {
        return Release.version();
    }

    private Messages messages() {
        return Objects.requireNonNull(messages, "The converter is not configured");
    }
}
