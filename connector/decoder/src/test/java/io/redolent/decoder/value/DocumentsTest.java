package io.redolent.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import oracle.sql.VECTOR;
import oracle.sql.json.OracleJsonFactory;
import oracle.sql.json.OracleJsonGenerator;
import org.junit.jupiter.api.Test;

/** JSON, VECTOR and the ROWIDs. */
class DocumentsTest {
    private static final OracleJsonFactory DRIVER = new OracleJsonFactory();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final Random random = new Random(7);

    @Test
    void readsRandomDocumentsThatTheDriverEncoded() throws IOException {
        for (int i = 0; i < 1500; i++) {
            assertRoundTrip(randomNode(4));
        }
    }

    @Test
    void readsDocumentsWithWideCountsAndOffsets() throws IOException {
        for (int members : new int[] {300, 70_000}) {
            ObjectNode object = NODES.objectNode();
            for (int i = 0; i < members; i++) {
                object.putArray("name" + i).add(i).addObject().put("shared", "x" + i);
            }
            assertRoundTrip(object);
        }
        assertRoundTrip(
                NODES.objectNode().put("n".repeat(400), "v".repeat(70_000)).put("short", "v".repeat(300)));
    }

    @Test
    void printsOraclesExtraScalarsAsStrings() {
        String text = json(out -> out.writeStartArray()
                .write(LocalDateTime.parse("2024-03-15T10:30:45.5"))
                .write(OffsetDateTime.parse("2024-03-15T10:30:45+05:30"))
                .write(Period.of(1, 2, 0))
                .write(Duration.ofMillis(1500))
                .write(new byte[] {1, -1})
                .write(1.5f)
                .write(Double.NaN)
                .writeEnd());
        assertThat(text)
                .isEqualTo("[\"2024-03-15T10:30:45.500000000\",\"2024-03-15T10:30:45.000000000+05:30\","
                        + "\"P14M\",\"PT1.5S\",\"01FF\",1.5,\"NaN\"]");
    }

    @Test
    void readsNestingUpToTheLimitAndRefusesMore() {
        assertThat(nestedArrays(OsonPrinter.MAX_DEPTH).text(DataType.JSON)).hasSize(2 * OsonPrinter.MAX_DEPTH);
        assertThatThrownBy(() -> nestedArrays(OsonPrinter.MAX_DEPTH + 1).text(DataType.JSON))
                .hasMessageContaining("deeper than the limit of 1024");
    }

    @Test
    void refusesADocumentThatHoldsItself() {
        assertThatThrownBy(() -> Stored.hex("ff4a5a01 0010 0004 c0 01 0000").text(DataType.JSON))
                .hasMessageContaining("more nodes than bytes");
    }

    @Test
    void refusesADocumentWithUpdatesAfterItsTree() {
        String document = "ff4a5a01 0010 0002 01 61";

        assertThat(Stored.hex(document).text(DataType.JSON)).isEqualTo("\"a\"");
        assertThatThrownBy(() -> Stored.hex(document + "01 62").text(DataType.JSON))
                .hasMessageContaining("after an update in place");
    }

    @Test
    void refusesTextOutOfAllProportionToTheDocument() {
        int uses = 30_000;
        String array = String.format("c8%04x", uses)
                + String.format("%04x", 3 + 2 * uses).repeat(uses);
        String tree = array + "370fa0" + "61".repeat(4000);
        Stored stored = Stored.hex(String.format("ff4a5a01 0010 %04x", tree.length() / 2) + tree);
        assertThatThrownBy(() -> stored.text(DataType.JSON)).hasMessageContaining("exceeds the limit");
    }

    @Test
    void vectorsAgreeWithTheDriver() throws SQLException {
        for (int dimensions : new int[] {1, 2, 9, 1536, 65_535}) {
            double[] doubles = random.doubles(dimensions, -1e9, 1e9).toArray();
            float[] floats = new float[dimensions];
            byte[] bytes = new byte[dimensions];
            random.nextBytes(bytes);
            for (int i = 0; i < dimensions; i++) {
                floats[i] = (float) (1 / doubles[i]);
            }
            assertVector(VECTOR.ofFloat64Values(doubles), Arrays.toString(doubles));
            assertVector(VECTOR.ofFloat32Values(floats), Arrays.toString(floats));
            assertVector(VECTOR.ofInt8Values(bytes), Arrays.toString(bytes));
        }
        assertVector(VECTOR.ofBinaryValues(new byte[] {-128, 3}), "[128,3]");
        assertVector(
                VECTOR.ofFloat32Values(VECTOR.SparseFloatArray.of(100, new int[] {3, 70}, new float[] {1.5f, -2})),
                "[100,[3,70],[1.5,-2.0]]");
    }

    @Test
    void printsRowIds() {
        assertThat(Stored.hex("000132e7 014000fd 0001").text(DataType.ROWID)).isEqualTo("AAATLnAAFAAAAD9AAB");
        assertThat(Stored.hex("01 000132e7 0005 000000fd 0001").text(DataType.UROWID))
                .isEqualTo("AAATLnAAFAAAAD9AAB");
        assertThat(Stored.hex("02 04 01 00 00 9b 02 c1 02 fe").text(DataType.UROWID))
                .isEqualTo("*BAEAAJsCwQL+");
        assertThat(Stored.hex("02 04 01 00 fe").text(DataType.UROWID)).isEqualTo("*BAEA/g");
    }

    private static void assertVector(VECTOR vector, String expected) {
        assertEquals(expected.replace(" ", ""), Stored.of(vector.getBytes()).text(DataType.VECTOR));
    }

    private static Stored nestedArrays(int depth) {
        StringBuilder tree = new StringBuilder();
        for (int level = 1; level < depth; level++) {
            tree.append(String.format("c001%04x", 4 * level));
        }
        return Stored.hex(String.format("ff4a5a01 0010 %04x", 4 * depth - 2) + tree + "c000");
    }

    private static void assertRoundTrip(JsonNode document) throws IOException {
        String source = MAPPER.writeValueAsString(document);
        JsonNode read =
                MAPPER.readTree(json(out -> out.writeParser(DRIVER.createJsonTextParser(new StringReader(source)))));
        assertEquals(MAPPER.readTree(source), read);
    }

    private static String json(Consumer<OracleJsonGenerator> content) {
        ByteArrayOutputStream oson = new ByteArrayOutputStream();
        try (OracleJsonGenerator out = DRIVER.createJsonBinaryGenerator(oson)) {
            content.accept(out);
        }
        return Stored.of(oson.toByteArray()).text(DataType.JSON);
    }

    private JsonNode randomNode(int depth) {
        return switch (random.nextInt(depth == 0 ? 5 : 9)) {
            case 0 -> NODES.nullNode();
            case 1 -> NODES.booleanNode(random.nextBoolean());
            case 2 -> NODES.numberNode(random.nextLong() >> random.nextInt(64));
            case 3 -> NODES.numberNode(BigDecimal.valueOf(10L * random.nextInt() + 5, 1 + random.nextInt(30)));
            case 4 -> NODES.textNode(randomText(50));
            case 5, 6 -> {
                ArrayNode array = NODES.arrayNode();
                random.ints(random.nextInt(6)).forEach(unused -> array.add(randomNode(depth - 1)));
                yield array;
            }
            default -> {
                ObjectNode object = NODES.objectNode();
                random.ints(random.nextInt(14))
                        .forEach(unused -> object.set("k" + randomText(3), randomNode(depth - 1)));
                yield object;
            }
        };
    }

    private String randomText(int bound) {
        int[] alphabet = "ab\"\\\n\u0001é日😀".codePoints().toArray();
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(bound), 0, alphabet.length).forEach(i -> text.appendCodePoint(alphabet[i]));
        return text.toString();
    }
}
