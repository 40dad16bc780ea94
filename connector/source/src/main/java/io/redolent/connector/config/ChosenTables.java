package io.redolent.connector.config;

import io.debezium.relational.TableId;
import io.debezium.util.Strings;
import io.redolent.decoder.dictionary.TableSelection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables, columns and keys that the settings choose. */
public final class ChosenTables implements TableSelection {
    private final ConnectorSettings settings;
    private final ChosenKeys keys;

    ChosenTables(ConnectorSettings settings, ChosenKeys keys) {
        this.settings = settings;
        this.keys = keys;
    }

    @Override
    public boolean captures(String owner, String table) {
        return settings.getTableFilters().dataCollectionFilter().isIncluded(new TableId(null, owner, table));
    }

    @Override
    public boolean capturesColumn(String owner, String table, String column) {
        return settings.getColumnFilter().matches(null, owner, table, column);
    }

    @Override
    public @Nullable List<String> keyColumns(String owner, String table, List<String> columnNames) {
        return keys.of(owner + "." + table, columnNames);
    }

    /** Each is misspelt, or waits for a table that is yet to be created. */
    public List<String> entriesWithNoTable(List<String> captured) {
        Stream<String> included = Strings.listOfRegex(settings.tableIncludeList(), Pattern.CASE_INSENSITIVE).stream()
                .filter(entry -> captured.stream().noneMatch(entry.asMatchPredicate()))
                .map(entry -> entry + " in table.include.list");
        Stream<String> keyed = keys.rules().stream()
                .filter(rule -> captured.stream().noneMatch(table -> keys.applies(rule, table)))
                .map(rule -> rule.table() + " in message.key.columns");
        return Stream.concat(included, keyed).toList();
    }
}
