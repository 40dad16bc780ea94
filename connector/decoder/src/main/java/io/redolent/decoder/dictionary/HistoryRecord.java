package io.redolent.decoder.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * One part of the whole dictionary, or of the full state of each object that a commit changed. Writing it twice does no
 * harm.
 *
 * @param change how many commits had changed the catalog by then; it orders commits of one SCN, and shows gaps
 * @param whole whether the parts make up the whole dictionary
 * @param part from 0
 * @param checksum of the text of all parts
 */
public record HistoryRecord(Scn scn, long change, boolean whole, int part, int parts, long checksum, String text) {
    private static final int VERSION = 1;
    /** A broker's default limit is 1 MB, which leaves room for escaping and for the store's own wrapping. */
    private static final int PART_LENGTH = 256 * 1024;

    static List<HistoryRecord> ofWhole(DatabaseFacts facts, long change, Catalog catalog) {
        Parts parts = new Parts();
        DictionaryTextWriter writer = new DictionaryTextWriter(parts::add);
        writer.facts(facts);
        for (long entry : catalog.entries()) {
            writer.rows(catalog.entry(entry));
        }
        return parts.records(facts.validAt(), change, true);
    }

    static List<HistoryRecord> ofChange(Scn scn, long change, Catalog catalog, Set<Long> entries) {
        Parts parts = new Parts();
        DictionaryTextWriter writer = new DictionaryTextWriter(parts::add);
        entries.forEach(writer::replacement);
        entries.forEach(entry -> writer.rows(catalog.entry(entry)));
        return parts.records(scn, change, false);
    }

    public String toJson() {
        StringWriter json = new StringWriter();
        try (JsonGenerator out = new JsonFactory().createGenerator(json)) {
            out.writeStartObject();
            out.writeNumberField("version", VERSION);
            out.writeNumberField("scn", scn.value());
            out.writeNumberField("change", change);
            out.writeBooleanField("whole", whole);
            out.writeNumberField("part", part);
            out.writeNumberField("parts", parts);
            out.writeNumberField("checksum", checksum);
            out.writeStringField("text", text);
            out.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return json.toString();
    }

    public static HistoryRecord fromJson(String json) {
        Map<String, String> members = new HashMap<>();
        try (JsonParser in = new JsonFactory().createParser(json)) {
            in.nextToken();
            for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                in.nextToken();
                members.put(name, in.getText());
                in.skipChildren();
            }
            if (Integer.parseInt(members.get("version")) != VERSION) {
                throw new RedoException("A schema history record has format version " + members.get("version")
                        + ", so it needs a newer Redolent");
            }
            return new HistoryRecord(
                    new Scn(Long.parseLong(members.get("scn"))),
                    Long.parseLong(members.get("change")),
                    Boolean.parseBoolean(members.get("whole")),
                    Integer.parseInt(members.get("part")),
                    Integer.parseInt(members.get("parts")),
                    Long.parseLong(members.get("checksum")),
                    members.getOrDefault("text", ""));
        } catch (IOException | NumberFormatException e) {
            throw new RedoException("A schema history record is damaged, or was not written by Redolent", e);
        }
    }

    /** Cuts lines into parts. */
    private static final class Parts {
        private final List<String> texts = new ArrayList<>();
        private final StringBuilder current = new StringBuilder();

        void add(String line) {
            if (current.length() + line.length() > PART_LENGTH) {
                texts.add(current.toString());
                current.setLength(0);
            }
            current.append(line).append('\n');
        }

        List<HistoryRecord> records(Scn scn, long change, boolean whole) {
            texts.add(current.toString());
            long checksum = checksumOf(texts);
            return IntStream.range(0, texts.size())
                    .mapToObj(i -> new HistoryRecord(scn, change, whole, i, texts.size(), checksum, texts.get(i)))
                    .toList();
        }
    }

    static long checksumOf(Collection<String> texts) {
        CRC32 crc = new CRC32();
        texts.forEach(text -> crc.update(text.getBytes(UTF_8)));
        return crc.getValue();
    }
}
