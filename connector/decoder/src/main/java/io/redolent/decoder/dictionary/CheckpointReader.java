package io.redolent.decoder.dictionary;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.redolent.decoder.RedoException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads OpenLogReplicator's checkpoint: one JSON object, with a list of rows for each catalog table. */
final class CheckpointReader {
    private final JsonParser in;
    private final Catalog catalog = new Catalog();
    private final Map<String, String> members = new HashMap<>();

    private CheckpointReader(JsonParser in) {
        this.in = in;
    }

    static Dictionary read(InputStream json) throws IOException {
        try (JsonParser in = new JsonFactory().createParser(json)) {
            return new CheckpointReader(in).read();
        } catch (JsonProcessingException | CharConversionException | IllegalArgumentException e) {
            String reason =
                    e instanceof JsonProcessingException jackson ? jackson.getOriginalMessage() : e.getMessage();
            throw new RedoException("it is not a valid OpenLogReplicator checkpoint: " + reason, e);
        }
    }

    private Dictionary read() throws IOException {
        expect(in.nextToken(), JsonToken.START_OBJECT);
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            JsonToken value = in.nextToken();
            CatalogTable table = table(name);
            if (table != null) {
                readRows(table);
            } else if (value.isScalarValue()) {
                members.put(name, in.getText());
            } else {
                in.skipChildren();
            }
        }
        if (!members.containsKey("schema-scn")) {
            throw new RedoException(
                    members.containsKey("schema-ref-scn")
                            ? "it holds no tables. Use the checkpoint that it refers to, of SCN "
                                    + members.get("schema-ref-scn")
                            : "it is JSON, but not an OpenLogReplicator checkpoint: it has no schema-scn");
        }
        return new Dictionary(facts(), catalog);
    }

    /** For a PDB its db-id is not that of the log headers, so it is left out. */
    private DatabaseFacts facts() {
        long schemaScn = Long.parseLong(member("schema-scn"));
        long scn = members.containsKey("scn") ? Long.parseLong(member("scn")) : schemaScn;
        return DatabaseFacts.of(Map.of(
                DatabaseFacts.SCN, Long.toString(Math.max(scn, schemaScn)),
                DatabaseFacts.RESTART_SCN, Long.toString(scn),
                DatabaseFacts.RESETLOGS_ID, member("resetlogs").equals("0") ? "" : member("resetlogs"),
                DatabaseFacts.CONTAINER_ID, member("con-id"),
                DatabaseFacts.CONTAINER_NAME, member("con-name"),
                DatabaseFacts.CHARACTER_SET, member("nls-character-set"),
                DatabaseFacts.TIME_ZONE, member("db-timezone"),
                DatabaseFacts.LOGS_PRIMARY_KEY,
                        DatabaseFacts.flag(member("supp-log-db-primary").equals("1")),
                DatabaseFacts.LOGS_ALL,
                        DatabaseFacts.flag(member("supp-log-db-all").equals("1"))));
    }

    private String member(String name) {
        return members.getOrDefault(name, "");
    }

    private static @Nullable CatalogTable table(String member) {
        for (CatalogTable table : CatalogTable.values()) {
            if (letters(member).equals("SYS" + letters(table.name()))) {
                return table;
            }
        }
        return null;
    }

    private void readRows(CatalogTable table) throws IOException {
        expect(in.currentToken(), JsonToken.START_ARRAY);
        Map<String, Optional<Field>> fields = new HashMap<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            expect(in.currentToken(), JsonToken.START_OBJECT);
            CatalogRow.Builder row = CatalogRow.of(table);
            for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                in.nextToken();
                Optional<Field> field = fields.get(name);
                if (field == null) {
                    field = field(table, name);
                    fields.put(name, field);
                }
                if (field.isPresent()) {
                    readValue(row, field.get());
                } else if (name.equals("row-id")) {
                    row.rowId(RowAddress.parse(in.getText()));
                }
                in.skipChildren();
            }
            catalog.add(row.build());
        }
    }

    /** A member is its column's name in lower case, with hyphens at will and without # or $. */
    private static Optional<Field> field(CatalogTable table, String member) {
        for (Field field : table.fields()) {
            if (field != Field.BINARYDEFVAL && letters(field.columnName()).equals(letters(member))) {
                return Optional.of(field);
            }
        }
        return Optional.empty();
    }

    private void readValue(CatalogRow.Builder row, Field field) throws IOException {
        if (field == Field.NAME) {
            row.text(in.getText());
        } else if (in.currentToken() == JsonToken.START_ARRAY) {
            // [low, high], both unsigned
            expect(in.nextToken(), JsonToken.VALUE_NUMBER_INT);
            row.parse(field, in.getText());
            expect(in.nextToken(), JsonToken.VALUE_NUMBER_INT);
            expect(in.nextToken(), JsonToken.END_ARRAY);
        } else {
            long value = in.getLongValue();
            boolean minusOneIsNull = field == Field.PRECISION || field == Field.SCALE || field == Field.GUARD_ID;
            row.set(field, minusOneIsNull && value == -1 ? CatalogRow.NULL : value);
        }
    }

    private void expect(@Nullable JsonToken found, JsonToken expected) {
        if (found != expected) {
            throw new IllegalArgumentException(
                    "unexpected " + found + " at byte " + in.currentLocation().getByteOffset());
        }
    }

    private static String letters(String name) {
        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            if (Character.isLetterOrDigit(name.charAt(i))) {
                letters.append(Character.toUpperCase(name.charAt(i)));
            }
        }
        return letters.toString();
    }
}
