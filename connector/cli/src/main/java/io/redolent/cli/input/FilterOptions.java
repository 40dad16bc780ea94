package io.redolent.cli.input;

import io.redolent.cli.terminal.CommandException;
import io.redolent.decoder.Xid;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.dictionary.TableSelection;
import io.redolent.decoder.stream.Commit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Which tables, columns, operations and transactions to show. */
public final class FilterOptions implements TableSelection {
    @Option(
            names = {"-t", "--table"},
            paramLabel = "TABLE",
            split = NamePattern.COMMA,
            splitSynopsisLabel = ",",
            description = "Only these tables, such as APP.ORDERS or 'APP.*'. With no dictionary, object ids.")
    List<NamePattern> tables = new ArrayList<>();

    @Option(
            names = "--exclude-table",
            paramLabel = "TABLE",
            split = NamePattern.COMMA,
            splitSynopsisLabel = ",",
            description = "Leave these tables out.")
    List<NamePattern> excludedTables = new ArrayList<>();

    @Option(
            names = "--exclude-column",
            paramLabel = "COLUMN",
            split = NamePattern.COMMA,
            splitSynopsisLabel = ",",
            description = "Leave these columns out, such as APP.ORDERS.NOTE.")
    List<NamePattern> excludedColumns = new ArrayList<>();

    @Option(
            names = "--operation",
            paramLabel = "KIND",
            split = ", *",
            splitSynopsisLabel = ",",
            description = "Only these of insert, update, delete, truncate and ddl.")
    List<Operation> operations = new ArrayList<>();

    @Option(
            names = "--user",
            paramLabel = "USER",
            split = NamePattern.COMMA,
            splitSynopsisLabel = ",",
            description = "Only transactions of these login users.")
    List<NamePattern> users = new ArrayList<>();

    @Option(
            names = "--xid",
            paramLabel = "XID",
            split = ", *",
            splitSynopsisLabel = ",",
            description = "Only these transactions, such as 10.12.572 or 0A000C003C020000.")
    List<String> typedXids = new ArrayList<>();

    private final Set<Xid> xids = new HashSet<>();
    private final Set<List<String>> narrowedTables = ConcurrentHashMap.newKeySet();
    private Set<Operation> wanted = EnumSet.allOf(Operation.class);

    /** LogMiner's form of an XID depends on the database's byte order. */
    void prepare(boolean bigEndian) {
        for (String xid : typedXids) {
            xids.add(Spellings.xid(xid, bigEndian));
        }
        if (!operations.isEmpty()) {
            wanted = EnumSet.copyOf(operations);
        }
        if (wanted.contains(Operation.DDL)) {
            wanted.add(Operation.TRUNCATE);
        }
    }

    @Override
    public boolean captures(String owner, String table) {
        return (tables.isEmpty() || NamePattern.anyMatches(tables, owner, table))
                && !NamePattern.anyMatches(excludedTables, owner, table);
    }

    @Override
    public boolean capturesColumn(String owner, String table, String column) {
        boolean excluded = NamePattern.anyMatches(excludedColumns, owner, table, column);
        if (excluded) {
            narrowedTables.add(List.of(owner, table));
        }
        return !excluded;
    }

    public boolean excludesColumnsOf(Table table) {
        return narrowedTables.contains(List.of(table.owner(), table.name()));
    }

    /** With no dictionary, a table goes by "OBJ# 123" or just 123. */
    boolean capturesObject(int objectId) {
        String id = Integer.toUnsignedString(objectId);
        return (tables.isEmpty() || namesObject(tables, id)) && !namesObject(excludedTables, id);
    }

    boolean choosesTables() {
        return !tables.isEmpty() || !excludedTables.isEmpty();
    }

    boolean wants(Operation operation) {
        return wanted.contains(operation);
    }

    boolean wantsRows() {
        return wants(Operation.INSERT) || wants(Operation.UPDATE) || wants(Operation.DELETE);
    }

    boolean includes(Commit commit) {
        if (!xids.isEmpty() && !xids.contains(commit.xid())) {
            return false;
        }
        if (users.isEmpty()) {
            return true;
        }
        String user = commit.userName();
        return user != null && NamePattern.anyMatches(users, user);
    }

    boolean choosesUsers() {
        return !users.isEmpty();
    }

    /** A misspelt name must not pass for a table that did not change. */
    void requireTablesFound(boolean hasDictionary) {
        for (NamePattern table : tables) {
            if (!table.hasMatched() && (hasDictionary || !table.toString().matches(".*\\d\"?"))) {
                throw new CommandException("--table " + table + " matches no table"
                        + (hasDictionary
                                ? " in the dictionary. One that was dropped before it is found with --no-dictionary"
                                : ": with no dictionary, give an object id"));
            }
        }
    }

    /** A misspelt name must not pass for an exclusion, least of all in an undo script. */
    List<NamePattern> unmatchedExclusions() {
        return Stream.concat(excludedTables.stream(), excludedColumns.stream())
                .filter(name -> !name.hasMatched())
                .toList();
    }

    private static boolean namesObject(List<NamePattern> patterns, String id) {
        return NamePattern.anyMatches(patterns, "UNKNOWN", "OBJ# " + id) || NamePattern.anyMatches(patterns, id);
    }
}
