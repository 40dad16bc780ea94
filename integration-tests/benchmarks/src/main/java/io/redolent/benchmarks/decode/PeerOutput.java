package io.redolent.benchmarks.decode;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.redolent.simulator.Change;
import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads OpenLogReplicator's JSON, restates its values in our text forms, and compares its changes with others. */
final class PeerOutput {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final Set<Integer> LOB_TYPES = Set.of(112, 113);

    /** LONG, LONG RAW, ROWID and UROWID. */
    private static final Set<Integer> UNDECODED_TYPES = Set.of(8, 24, 69, 208);

    private final Path file;
    private final Map<String, Map<String, Integer>> typesByTable = new HashMap<>();

    PeerOutput(Path logs, Path work) throws IOException {
        file = work.resolve("changes.jsonl");
        JsonNode dictionary = JSON.readTree(logs.resolve("dictionary.json").toFile());
        Map<Integer, Map<String, Integer>> byObject = new HashMap<>();
        for (JsonNode column : dictionary.get("sys-col")) {
            byObject.computeIfAbsent(column.get("obj").asInt(), id -> new HashMap<>())
                    .put(column.get("name").asText(), column.get("type").asInt());
        }
        for (JsonNode object : dictionary.get("sys-obj")) {
            Map<String, Integer> types = byObject.get(object.get("obj").asInt());
            if (types != null) {
                typesByTable.put(object.get("name").asText(), types);
            }
        }
    }

    /** Returns the number of changes if they are the same and in the same order, and otherwise says where they differ. */
    long requireSameAs(Iterator<Change> changes) throws IOException {
        long count = 0;
        try (MappingIterator<JsonNode> messages = JSON.readerFor(JsonNode.class).readValues(file.toFile())) {
            while (messages.hasNextValue()) {
                JsonNode message = messages.nextValue();
                if (!changes.hasNext()) {
                    throw new IOException("it has more than the " + count + " changes");
                }
                Change change = changes.next();
                if (change.op().equals("c") && message.at("/payload/0/after") instanceof ObjectNode row) {
                    foldLobUpdate(change, row, messages);
                }
                compare(change, message, ++count);
            }
        }
        if (changes.hasNext()) {
            throw new IOException("it ends after " + count + " changes, before " + describe(changes.next()));
        }
        return count;
    }

    /** Where a row is inserted before its LOBs are written, the peer prints empty LOBs and then an update. */
    private void foldLobUpdate(Change insert, ObjectNode row, MappingIterator<JsonNode> messages) throws IOException {
        List<String> empty = new ArrayList<>();
        typesByTable.getOrDefault(insert.table(), Map.of()).forEach((name, type) -> {
            if (LOB_TYPES.contains(type) && "".equals(row.path(name).textValue())) {
                empty.add(name);
            }
        });
        if (!empty.isEmpty() && messages.hasNextValue()) {
            JsonNode updated = messages.nextValue().at("/payload/0/after");
            empty.forEach(name -> row.set(name, updated.path(name)));
        }
    }

    private void compare(Change change, JsonNode message, long number) throws IOException {
        JsonNode payload = message.at("/payload/0");
        String theirs = describe(
                payload.path("op").asText(),
                payload.at("/schema/table").asText(),
                message.path("xid").asText(),
                message.path("scn").asLong());
        if (!theirs.equals(describe(change))) {
            throw new IOException("change " + number + " is " + theirs + ", not " + describe(change));
        }
        String difference = difference(change, true, payload.path("before"));
        if (difference == null) {
            difference = difference(change, false, payload.path("after"));
        }
        if (difference != null) {
            throw new IOException("in change " + number + ", " + theirs + ", " + difference);
        }
    }

    /**
     * These habits of the peer are allowed: it leaves trailing NULLs out of an update and LOBs out of a before image,
     * and it prints something for a LOB that redo does not hold and for a type that it does not decode.
     */
    private @Nullable String difference(Change change, boolean isBefore, JsonNode theirs) {
        Map<String, @Nullable String> ours = isBefore ? change.before() : change.after();
        if (ours == null) {
            return theirs.isMissingNode() ? null : "it has an image too many";
        }
        for (Map.Entry<String, Integer> column :
                Objects.requireNonNull(typesByTable.get(change.table())).entrySet()) {
            String name = column.getKey();
            JsonNode value = theirs.get(name);
            boolean agrees;
            if (value == null) {
                agrees = !ours.containsKey(name)
                        || (isBefore && LOB_TYPES.contains(column.getValue()))
                        || (change.op().equals("u") && isAlwaysNull(change, name));
            } else if (UNDECODED_TYPES.contains(column.getValue()) && !value.isNull()) {
                agrees = ours.get(name) != null;
            } else if (ours.containsKey(name)) {
                agrees = Objects.equals(ours.get(name), value.isNull() ? null : text(column.getValue(), value));
            } else {
                agrees = LOB_TYPES.contains(column.getValue());
            }
            if (!agrees) {
                return "%s is %.40s, not %.40s"
                        .formatted(name, value == null ? "absent" : value, ours.getOrDefault(name, "absent"));
            }
        }
        return null;
    }

    private static boolean isAlwaysNull(Change update, String column) {
        return Objects.requireNonNull(update.before()).get(column) == null
                && Objects.requireNonNull(update.after()).get(column) == null;
    }

    private static String text(int typeCode, JsonNode value) {
        String text = value.asText();
        return switch (typeCode) {
            case 2 -> text(Type.NUMBER, new BigDecimal(text));
            case 12 -> text(Type.DATE, LocalDateTime.ofInstant(instant(text), ZoneOffset.UTC));
            case 23, 24, 113 -> text.toUpperCase(Locale.ROOT);
            case 100 -> Float.valueOf(text).toString();
            case 101 -> Double.valueOf(text).toString();
            case 180 -> text(Type.timestamp(9), LocalDateTime.ofInstant(instant(text), ZoneOffset.UTC));
            case 181 -> {
                String[] parts = text.split(",", 2);
                yield text(Type.timestampWithTimeZone(9), instant(parts[0]).atZone(ZoneId.of(parts[1])));
            }
            case 182 -> "P" + text + "M";
            case 183 -> text(Type.INTERVAL_DAY_TO_SECOND, Duration.between(Instant.EPOCH, instant(text)));
            case 231 -> text(Type.timestampWithLocalTimeZone(9), instant(text));
            case 252 -> String.valueOf(value.asBoolean());
            default -> text;
        };
    }

    private static String text(Type type, Object value) {
        return new Cell(value, new byte[0], null).text(type);
    }

    private static Instant instant(String nanoseconds) {
        BigInteger[] parts = new BigInteger(nanoseconds).divideAndRemainder(BigInteger.TEN.pow(9));
        return Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValueExact());
    }

    private static String describe(Change change) {
        return describe(change.op(), change.table(), change.xid(), change.commitScn());
    }

    private static String describe(String op, String table, String xid, long scn) {
        return op + " on " + table + " by " + xid + " at " + scn;
    }
}
