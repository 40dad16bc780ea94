package io.redolent.decoder.dictionary;

import static java.util.Objects.requireNonNull;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.transaction.DdlStatement;
import io.redolent.decoder.value.CharacterSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Applies one committed transaction's catalog rows and DDL statements to the dictionary. */
public final class CatalogTransaction {
    private final Dictionary dictionary;
    private final Catalog catalog;
    private final CapturedTables captured;
    private final Scn commitScn;
    private final CatalogEdit edit;
    private final EarlierDdl earlier;
    private final List<TableStatement> statements = new ArrayList<>();
    private @Nullable ExtractReader extract;

    CatalogTransaction(Dictionary dictionary, Scn commitScn) {
        this.dictionary = dictionary;
        this.catalog = dictionary.catalog();
        this.captured = dictionary.captured();
        this.commitScn = commitScn;
        this.edit = new CatalogEdit(catalog, captured);
        this.earlier = new EarlierDdl(dictionary, commitScn);
    }

    /** Takes a change to an object whose interest is CATALOG. */
    public void apply(RowChange catalogRow) {
        CatalogLayout layout = dictionary.layouts().of(catalogRow.objectId());
        if (isAlreadyApplied()) {
            earlier.note(layout, catalogRow);
        } else if (layout != null) {
            edit.apply(layout, catalogRow);
        } else if (dictionary.layouts().isExtractTable(catalogRow.objectId())) {
            extract = extract == null ? new ExtractReader() : extract;
            if (hasLaterExtract()) {
                extract.add(catalogRow);
            }
        }
    }

    public void statement(DdlStatement ddl) {
        if (dictionary.isAbsent()) {
            // Nothing tells the character set, and only a truncate means anything without columns.
            if (ddl.command() == DdlStatement.TRUNCATE_TABLE) {
                statements.add(requireNonNull(TableStatement.of(ddl, CharacterSet.WE8ISO8859P1)));
            }
            return;
        }
        TableStatement statement = TableStatement.of(ddl, dictionary.characterSet());
        if (statement == null) {
            return;
        }
        if (!statement.truncates()
                && !isAlreadyApplied()
                && !dictionary.layouts().canFollowDdl()) {
            throw new RedoException("DDL committed at SCN " + commitScn + " cannot be followed, because the dictionary"
                    + " does not describe SYS.OBJ$, SYS.TAB$ and SYS.COL$. Start from an extract instead:"
                    + " config-examples/dictionary-extract.sql.");
        }
        statements.add(statement);
    }

    public CatalogOutcome commit() {
        if (dictionary.isAbsent()) {
            return new CatalogOutcome(undescribedTruncates(), List.of());
        }
        Map<Long, List<CatalogRow>> changed = edit.finish();
        List<SchemaChange> changes = new SchemaChanges(captured, touchedTables(changed), changed.values(), statements)
                .list(earlier.renewedTables());
        List<HistoryRecord> history = changed.isEmpty() ? List.of() : dictionary.recordChange(commitScn, changed);
        if (hasLaterExtract()) {
            ExtractCheck.compare(dictionary, requireNonNull(extract).finish(commitScn));
        }
        return new CatalogOutcome(changes, history);
    }

    /** The extract that the dictionary was made from lies in the redo that follows, and is not read again. */
    private boolean hasLaterExtract() {
        return extract != null && !extract.isAtOrBefore(dictionary.validAt());
    }

    /** The dictionary already holds what was committed up to its SCN. Only rows that went unlogged are news. */
    private boolean isAlreadyApplied() {
        return commitScn.compareTo(dictionary.validAt()) <= 0;
    }

    private List<SchemaChange> undescribedTruncates() {
        List<SchemaChange> changes = new ArrayList<>();
        for (TableStatement statement : statements) {
            Table table = dictionary.tableOfObject(statement.objectIds().get(0));
            SchemaChange.Kind kind =
                    statement.truncates() ? SchemaChange.Kind.TRUNCATE : SchemaChange.Kind.RELOAD_NEEDED;
            changes.add(new SchemaChange(kind, table, table, null));
        }
        return changes;
    }

    private Set<Integer> touchedTables(Map<Long, List<CatalogRow>> changed) {
        Set<Integer> tables = new TreeSet<>();
        changed.forEach((entry, oldRows) -> {
            if (entry == CatalogTable.OBJ.entry(entry.intValue())) {
                tables.add(entry.intValue());
                addHolder(entry.intValue(), tables);
                catalog.entry(entry).forEach(row -> addHoldersOfNewPart(row, tables));
            } else if (!oldRows.isEmpty()) {
                // A user's logging or a tablespace's encryption changed, which is rare enough to look at every table.
                captured.all().forEach(table -> tables.add(table.table().objectId()));
            }
        });
        return tables;
    }

    private void addHoldersOfNewPart(CatalogRow row, Set<Integer> tables) {
        if (row.table().isPartition()) {
            addHolder(row.parent(), tables);
        } else if (row.isObjectOfType(Codes.INDEX_PARTITION) || row.isObjectOfType(Codes.INDEX_SUBPARTITION)) {
            catalog.named(row.number(Field.OWNER), row.text()).forEach(index -> addHolder(index.id(), tables));
        }
    }

    private void addHolder(int objectId, Set<Integer> tables) {
        CapturedTable holder = captured.ofObject(objectId);
        if (holder != null) {
            tables.add(holder.table().objectId());
        }
    }
}
