package io.redolent.decoder.stream;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.SchemaChange;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.row.Layouts;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowLayout;
import io.redolent.decoder.transaction.DdlStatement;
import io.redolent.decoder.transaction.Interest;
import io.redolent.decoder.transaction.TouchedObjects;
import io.redolent.decoder.transaction.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of a transaction's changes as they were at its commit, so that the dictionary may move on meanwhile. */
final class CommitTables implements Layouts {
    private final TouchedObjects touched;
    private final @Nullable Table[] tables;
    private final List<SchemaChange> schemaChanges;

    /** DDL other than CREATE TABLE writes blocks only to move rows that were there before. */
    private final boolean movesRows;

    /** Set for a commit from before the dictionary, where only an object version shows that no DDL lies between. */
    private @Nullable Earlier earlier;

    private record Earlier(long commitScn, Scn dictionaryScn) {
        RedoException stop(String subject, String reason) {
            return new RedoException(subject + " has changes that commit at SCN " + commitScn
                    + ", but the dictionary is of SCN " + dictionaryScn + " and " + reason
                    + ". Start after that SCN, or use an older dictionary.");
        }
    }

    CommitTables(Transaction transaction, Dictionary dictionary, List<SchemaChange> schemaChanges) {
        this.touched = transaction.touched();
        this.schemaChanges = schemaChanges;
        this.tables = new Table[touched.size()];
        for (int i = 0; i < tables.length; i++) {
            int id = touched.id(i);
            tables[i] = touched.isSegment(i) ? dictionary.tableOfSegment(id) : dictionary.tableOfObject(id);
        }
        List<DdlStatement> statements = transaction.statements();
        movesRows = !statements.isEmpty()
                && statements.stream().noneMatch(statement -> statement.command() == DdlStatement.CREATE_TABLE);
    }

    static boolean creates(List<SchemaChange> changes, Table table) {
        for (SchemaChange change : changes) {
            Table after = change.after();
            if (change.kind() == SchemaChange.Kind.CREATE && after != null && after.objectId() == table.objectId()) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    Table table(int id, boolean segment) {
        int index = touched.indexOf(id, segment);
        return index < 0 ? null : tables[index];
    }

    /** Says that the commit lies before the dictionary. */
    void requireVersions(long commitScn, Dictionary dictionary) {
        Earlier commit = new Earlier(commitScn, dictionary.validAt());
        earlier = commit;
        for (int i = 0; i < tables.length; i++) {
            Table table = tables[i];
            if (table != null && table.isDescribed() && !table.hasVersion()) {
                throw commit.stop("Table " + table, "has no object versions to show that it fits them");
            }
            if (touched.isSegment(i) && !movesRows && dictionary.ofSegment(touched.id(i)) == Interest.UNKNOWN) {
                throw commit.stop("Segment " + touched.id(i), "does not tell whose it was");
            }
        }
    }

    void checkVersion(Table table, RowChange row) {
        if (earlier != null && row.objectVersion() == RowChange.NO_VERSION) {
            throw earlier.stop("Table " + table, "loaded rows have no object version to show that it fits them");
        }
        table.checkVersion(row);
    }

    boolean hasLobColumns() {
        for (Table table : tables) {
            if (table != null && !table.layout().lobColumns().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Rows in an object that did not exist yet are new only if the table is; else they were moved there. */
    @Override
    public @Nullable RowLayout of(int id, boolean segment, boolean wasUnknown) {
        Table table = table(id, segment);
        boolean mayBeMoved = wasUnknown || (segment && movesRows);
        return table == null || (mayBeMoved && !creates(schemaChanges, table)) ? null : table.layout();
    }

    @Override
    public String describe(int id, boolean segment) {
        Table table = table(id, segment);
        return table == null ? "object " + Integer.toUnsignedString(id) : "table " + table.owner() + "." + table.name();
    }
}
