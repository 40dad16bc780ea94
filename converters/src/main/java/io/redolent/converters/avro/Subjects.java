package io.redolent.converters.avro;

import io.redolent.converters.registry.SchemaRegistry;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.DataException;

/** Confluent's four ways to name a subject. Their classes are known here by name only. */
final class Subjects {
    static final String STRATEGY_PACKAGE = "io.confluent.kafka.serializers.subject.";

    private enum Naming {
        TOPIC,
        RECORD,
        TOPIC_RECORD,
        NONE
    }

    private final SchemaRegistry registry;
    private final String part;
    private final String cluster;
    private final boolean asksRegistry;
    private final Naming naming;
    private final Map<String, List<String>> associations = new ConcurrentHashMap<>();

    Subjects(AvroConverterConfig config, boolean isKey, SchemaRegistry registry) {
        this.registry = registry;
        part = isKey ? "key" : "value";
        cluster = config.getString(AvroConverterConfig.CLUSTER_ID);
        String setting = isKey ? AvroConverterConfig.KEY_STRATEGY : AvroConverterConfig.VALUE_STRATEGY;
        String strategy = config.getString(setting).replace(STRATEGY_PACKAGE, "");
        asksRegistry = strategy.equals("AssociatedNameStrategy");
        naming = switch (strategy) {
            case "AssociatedNameStrategy" ->
                Naming.valueOf(config.getString(AvroConverterConfig.FALLBACK).toUpperCase(Locale.ROOT));
            case "TopicNameStrategy" -> Naming.TOPIC;
            case "RecordNameStrategy" -> Naming.RECORD;
            case "TopicRecordNameStrategy" -> Naming.TOPIC_RECORD;
            default ->
                throw new ConfigException(
                        setting,
                        strategy,
                        "use TopicNameStrategy, RecordNameStrategy, TopicRecordNameStrategy or AssociatedNameStrategy");
        };
    }

    String of(String topic, Schema schema) {
        List<String> associated = asksRegistry
                ? associations.computeIfAbsent(topic, name -> registry.associatedSubjects(cluster, name, part))
                : List.of();
        if (associated.size() > 1) {
            throw new DataException("Topic " + topic + " is associated with several subjects: " + associated);
        }
        if (associated.size() == 1) {
            return associated.get(0);
        }
        return switch (naming) {
            case TOPIC -> topic + "-" + part;
            case RECORD -> recordName(topic, schema);
            case TOPIC_RECORD -> topic + "-" + recordName(topic, schema);
            case NONE -> throw new DataException("Topic " + topic + " is associated with no subject");
        };
    }

    private String recordName(String topic, Schema schema) {
        if (schema.getType() != Schema.Type.RECORD) {
            throw new DataException("Subjects are named after records, but the " + part + " in topic " + topic
                    + " is not a required struct");
        }
        return schema.getFullName();
    }
}
