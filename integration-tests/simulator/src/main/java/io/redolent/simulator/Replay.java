package io.redolent.simulator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Applies emitted changes to tables, as a consumer would. The central property: from {@link Database#snapshot()} at the
 * start, {@link #tables()} ends equal to the snapshot at the end. A change that fits no row throws an AssertionError.
 */
public final class Replay {
    private final Map<String, Rows> tables = new TreeMap<>();

    public Replay(Map<String, List<Map<String, @Nullable String>>> start) {
        start.forEach((name, rows) -> rows.forEach(row -> rowsOf(name).add(new HashMap<>(row))));
        start.keySet().forEach(this::rowsOf);
    }

    public Replay applyAll(List<Change> changes) {
        changes.forEach(this::apply);
        return this;
    }

    /** With DDL: an event comes before the changes of its commit. */
    public Replay applyAll(List<Change> changes, List<SchemaEvent> events) {
        int next = 0;
        for (SchemaEvent event : events) {
            while (next < changes.size() && changes.get(next).commitScn() < event.commitScn()) {
                apply(changes.get(next++));
            }
            follow(event);
        }
        return applyAll(changes.subList(next, changes.size()));
    }

    /** A truncate is left to its {@link Change}. */
    public void follow(SchemaEvent event) {
        Outline before = event.before();
        Outline after = event.after();
        List<Map<String, @Nullable String>> rows =
                before == null ? List.of() : rowsOf(before.name()).all();
        if (before != null) {
            tables.remove(before.name());
        }
        if (after != null) {
            Rows kept = rowsOf(after.name());
            for (var row : event.kind() == SchemaEvent.Kind.RELOAD_NEEDED ? event.rows() : rows) {
                kept.add(after.reshape(Objects.requireNonNull(before), row));
            }
        }
    }

    public void apply(Change change) {
        String name = change.owner() + "." + change.table();
        if (change.op().equals("t")) {
            tables.put(name, new Rows());
            return;
        }
        Rows rows = rowsOf(name);
        Map<String, @Nullable String> row =
                change.before() == null ? new HashMap<>() : rows.take(change, change.before());
        if (change.after() != null) {
            row.putAll(change.after());
            rows.add(row);
        }
    }

    public Map<String, List<Map<String, @Nullable String>>> tables() {
        Map<String, List<Map<String, @Nullable String>>> result = new TreeMap<>();
        tables.forEach((name, rows) -> result.put(name, sorted(rows.all())));
        return result;
    }

    static List<Map<String, @Nullable String>> sorted(List<Map<String, @Nullable String>> rows) {
        return rows.stream()
                .map(row -> Map.entry(new TreeMap<>(row).toString(), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private Rows rowsOf(String name) {
        return tables.computeIfAbsent(name, unused -> new Rows());
    }

    /** One table's rows by key. Several can share one: a table may have no key, or hold one twice for a while. */
    private static final class Rows {
        private final Map<List<@Nullable String>, List<Map<String, @Nullable String>>> byKey = new HashMap<>();
        private SortedSet<String> keyColumns = new TreeSet<>();

        void add(Map<String, @Nullable String> row) {
            byKey.computeIfAbsent(keyOf(row), unused -> new ArrayList<>()).add(row);
        }

        Map<String, @Nullable String> take(Change change, Map<String, @Nullable String> before) {
            if (!keyColumns.equals(change.key().keySet())) {
                List<Map<String, @Nullable String>> rows = all();
                keyColumns = new TreeSet<>(change.key().keySet());
                byKey.clear();
                rows.forEach(this::add);
            }
            List<Map<String, @Nullable String>> candidates = byKey.getOrDefault(keyOf(before), List.of());
            for (int i = 0; i < candidates.size(); i++) {
                if (candidates.get(i).entrySet().containsAll(before.entrySet())) {
                    return candidates.remove(i);
                }
            }
            throw new AssertionError(
                    "No row has the before image of " + change.toJson() + "; with its key: " + candidates);
        }

        List<Map<String, @Nullable String>> all() {
            return byKey.values().stream().flatMap(List::stream).toList();
        }

        private List<@Nullable String> keyOf(Map<String, @Nullable String> row) {
            List<@Nullable String> key = new ArrayList<>();
            keyColumns.forEach(column -> key.add(row.get(column)));
            return key;
        }
    }
}
