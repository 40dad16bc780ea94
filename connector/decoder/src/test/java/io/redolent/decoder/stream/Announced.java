package io.redolent.decoder.stream;

import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.SchemaChange;
import io.redolent.decoder.dictionary.Table;
import io.redolent.simulator.Outline;
import io.redolent.simulator.SchemaEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Schema events as lines of text, so that the stream's and the simulator's can be compared. */
final class Announced {
    private Announced() {}

    private record Field(int id, String name, String type) {}

    private record Definition(String name, List<Field> fields, List<String> key) {}

    static List<String> by(List<Captured.CommitFacts> commits) {
        List<String> lines = new ArrayList<>();
        for (Captured.CommitFacts commit : commits) {
            for (SchemaChange change : commit.schemaChanges()) {
                add(lines, commit.scn(), change.kind().name(), before(change), definition(change.after()));
            }
        }
        return lines.stream().sorted().toList();
    }

    static List<String> of(List<SchemaEvent> events) {
        List<String> lines = new ArrayList<>();
        for (SchemaEvent event : events) {
            add(lines, event.commitScn(), event.kind().name(), definition(event.before()), definition(event.after()));
        }
        return lines.stream().sorted().toList();
    }

    /** The stream also announces a change of logging, which the simulator's outlines do not show. */
    private static void add(List<String> lines, long scn, String kind, Definition before, Definition after) {
        if (after == null) {
            lines.add(scn + " " + kind + " " + before.name());
        } else if (!kind.equals("ALTER") || !after.equals(before)) {
            List<String> fields = after.fields().stream()
                    .map(field -> field.name() + " " + field.type() + " was " + formerName(field, before))
                    .toList();
            lines.add(scn + " " + kind + " " + after.name() + " " + fields + " key " + after.key());
        }
    }

    private static String formerName(Field field, Definition before) {
        return (before == null ? List.<Field>of() : before.fields())
                .stream()
                        .filter(old -> old.id() == field.id())
                        .map(Field::name)
                        .findFirst()
                        .orElse("absent");
    }

    /** Column ids belong to an object. After a redefinition, consumers match columns by name. */
    private static Definition before(SchemaChange change) {
        Definition before = definition(change.before());
        if (before == null || change.before().objectId() == change.table().objectId()) {
            return before;
        }
        Map<String, Integer> ids =
                change.table().columns().stream().collect(Collectors.toMap(Column::name, Column::id));
        List<Field> fields = before.fields().stream()
                .map(old -> new Field(ids.getOrDefault(old.name(), 0), old.name(), old.type()))
                .toList();
        return new Definition(before.name(), fields, before.key());
    }

    private static Definition definition(Table table) {
        if (table == null) {
            return null;
        }
        List<Field> fields = new ArrayList<>();
        for (Column column : table.columns()) {
            String type = type(column.type().length(), column.type().precision(), column.nullable());
            fields.add(new Field(column.id(), column.name(), type));
        }
        List<String> key = table.key().columns().stream().map(Column::name).toList();
        return new Definition(table.toString(), fields, key);
    }

    private static Definition definition(Outline table) {
        if (table == null) {
            return null;
        }
        List<Field> fields = new ArrayList<>();
        for (Outline.Field column : table.columns()) {
            String type = type(column.type().length(), column.type().precision(), !column.notNull());
            fields.add(new Field(column.identity(), column.name(), type));
        }
        return new Definition(table.name(), fields, table.key());
    }

    private static String type(int length, Integer precision, boolean nullable) {
        return length + "/" + precision + (nullable ? "" : " required");
    }
}
