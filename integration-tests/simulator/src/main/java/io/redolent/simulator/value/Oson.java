package io.redolent.simulator.value;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import oracle.sql.json.OracleJsonFactory;
import oracle.sql.json.OracleJsonGenerator;

/** JSON in Oracle's binary form, written by Oracle's driver. */
final class Oson {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final OracleJsonFactory FACTORY = new OracleJsonFactory();

    private Oson() {}

    static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("Not JSON: " + text, e);
        }
    }

    static byte[] encode(JsonNode document) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OracleJsonGenerator generator = FACTORY.createJsonBinaryGenerator(bytes)) {
            write(document, generator);
        }
        return bytes.toByteArray();
    }

    private static void write(JsonNode node, OracleJsonGenerator generator) {
        switch (node.getNodeType()) {
            case OBJECT -> {
                generator.writeStartObject();
                node.properties().forEach(member -> write(member.getValue(), generator.writeKey(member.getKey())));
                generator.writeEnd();
            }
            case ARRAY -> {
                generator.writeStartArray();
                node.forEach(element -> write(element, generator));
                generator.writeEnd();
            }
            case NUMBER -> generator.write(node.decimalValue());
            case BOOLEAN -> generator.write(node.booleanValue());
            case NULL -> generator.writeNull();
            default -> generator.write(node.textValue());
        }
    }
}
