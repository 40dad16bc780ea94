package io.redolent.cli.report;

import io.redolent.cli.input.NamePattern;
import io.redolent.cli.terminal.Output;
import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.TextTable;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.SchemaChange;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.stream.Commit;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The DDL of each table. A table is known by its object id, so that its history goes on through a rename. */
public final class TableHistories {
    private record Step(long scn, Instant time, @Nullable String user, SchemaChange change) {}

    private final Map<Integer, List<Step>> steps = new TreeMap<>();

    public void add(Commit commit) {
        for (SchemaChange change : commit.schemaChanges()) {
            // Online redefinition gives a table another object id.
            List<Step> earlier = change.before() == null
                    ? null
                    : steps.remove(change.before().objectId());
            List<Step> history = steps.computeIfAbsent(change.table().objectId(), id -> new ArrayList<>());
            history.addAll(Objects.requireNonNullElse(earlier, List.of()));
            history.add(new Step(commit.scn(), commit.time(), commit.userName(), change));
        }
    }

    /** Prints each table that has or had one of these names, dropped or not. */
    public void print(Dictionary dictionary, List<NamePattern> names, ZoneId zone, Output out) {
        Map<Integer, Table> tables = new TreeMap<>();
        steps.forEach((id, history) ->
                tables.put(id, history.get(history.size() - 1).change.table()));
        dictionary.capturedTables().forEach(table -> tables.put(table.objectId(), table));
        String separator = "";
        for (Table table : tables.values()) {
            List<Step> history = steps.getOrDefault(table.objectId(), List.of());
            if (wasNamed(names, table, history)) {
                boolean exists = dictionary.tableOfObject(table.objectId()) != null;
                out.line(separator
                        + Terminal.printable(table + ", object " + Integer.toUnsignedString(table.objectId()))
                        + (exists ? ", as of SCN " + dictionary.validAt() : ", as it was when it was dropped"));
                TableReport.printTable(table, out);
                print(history, zone, out);
                separator = "\n";
            }
        }
    }

    private static boolean wasNamed(List<NamePattern> names, Table table, List<Step> history) {
        boolean named = NamePattern.anyMatches(names, table.owner(), table.name());
        for (Step step : history) {
            Table before = step.change.before();
            named |= before != null && NamePattern.anyMatches(names, before.owner(), before.name());
        }
        return named;
    }

    private static void print(List<Step> history, ZoneId zone, Output out) {
        if (history.isEmpty()) {
            return;
        }
        TextTable lines = new TextTable(">Commit SCN", "Committed", "User", "Event", "Statement");
        for (Step step : history) {
            lines.add(
                    step.scn,
                    TextTable.TIME.format(step.time.atZone(zone)),
                    Objects.toString(step.user, ""),
                    step.change.kind().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    Objects.toString(step.change.statement(), "").strip().replaceAll("\\s*\\R\\s*", " "));
        }
        out.line("");
        lines.print(out);
    }
}
