package io.redolent.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.redolent.endtoend.Source.Event;
import io.redolent.simulator.Change;
import io.redolent.simulator.SchemaEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares what a consumer read with the simulator's changes: in each table the same changes in the same order, with
 * the same columns and values. Times must be sent as ISO strings.
 */
final class ExpectedEvents {
    private record Seen(
            long commitScn,
            String xid,
            String op,
            Map<String, String> key,
            Map<String, String> before,
            Map<String, String> after) {}

    private ExpectedEvents() {}

    static void assertSame(List<Event> events, List<Change> expected) {
        Map<String, List<Seen>> actual = events.stream()
                .filter(event -> !event.value().isNull())
                .collect(Collectors.groupingBy(
                        event -> event.topic().substring(event.topic().indexOf('.') + 1),
                        Collectors.mapping(ExpectedEvents::seen, Collectors.toList())));
        Map<String, List<Seen>> wanted = expected.stream()
                .collect(Collectors.groupingBy(
                        change -> change.owner() + "." + change.table(),
                        Collectors.flatMapping(ExpectedEvents::seen, Collectors.toList())));
        assertThat(actual.keySet()).isEqualTo(wanted.keySet());
        wanted.forEach((table, changes) -> {
            List<Seen> arrived = actual.get(table);
            for (int i = 0; i < Math.min(changes.size(), arrived.size()); i++) {
                assertThat(arrived.get(i)).as("change %d of %s", i, table).isEqualTo(changes.get(i));
            }
            assertThat(arrived.size()).as("changes of " + table).isEqualTo(changes.size());
        });
    }

    static void assertSameDdl(List<Event> events, List<SchemaEvent> expected) {
        assertThat(events)
                .map(event -> event.value().get("source"))
                .map(at -> at.get("commit_scn").asText() + " "
                        + at.get("schema").asText() + "." + at.get("table").asText())
                .containsExactlyElementsOf(expected.stream()
                        .map(event -> event.commitScn() + " " + event.table().name())
                        .toList());
    }

    /** A change of key is a delete and a create. */
    private static Stream<Seen> seen(Change change) {
        Map<String, String> key = sorted(change.key());
        Map<String, String> before = sorted(change.before());
        Map<String, String> after = sorted(change.after());
        Map<String, String> oldKey = new TreeMap<>(before);
        oldKey.keySet().retainAll(key.keySet());
        if (change.op().equals("u") && !oldKey.equals(key)) {
            return Stream.of(
                    new Seen(change.commitScn(), change.xid(), "d", oldKey, before, Map.of()),
                    new Seen(change.commitScn(), change.xid(), "c", key, Map.of(), after));
        }
        return Stream.of(new Seen(change.commitScn(), change.xid(), change.op(), key, before, after));
    }

    private static Seen seen(Event event) {
        JsonNode value = event.value();
        return new Seen(
                value.at("/source/commit_scn").asLong(),
                value.at("/source/txId").asText(),
                event.op(),
                texts(event.key()),
                texts(value.path("before")),
                texts(value.path("after")));
    }

    private static Map<String, String> sorted(Map<String, String> row) {
        Map<String, String> texts = new TreeMap<>();
        if (row != null) {
            row.forEach((name, text) -> texts.put(name, text == null ? null : withPlainTime(text)));
        }
        return texts;
    }

    private static Map<String, String> texts(JsonNode row) {
        Map<String, String> texts = new TreeMap<>();
        row.properties().forEach(column -> texts.put(column.getKey(), text(column.getValue())));
        return texts;
    }

    private static String text(JsonNode value) {
        try {
            return switch (value.getNodeType()) {
                case NULL -> null;
                case NUMBER ->
                    new BigDecimal(value.asText()).stripTrailingZeros().toPlainString();
                case BINARY -> HexFormat.of().withUpperCase().formatHex(value.binaryValue());
                default -> withPlainTime(value.asText());
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String withPlainTime(String text) {
        return text.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z?")
                ? LocalDateTime.parse(text.replace("Z", "")).toString()
                : text;
    }
}
