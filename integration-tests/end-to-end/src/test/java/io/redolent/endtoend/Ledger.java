package io.redolent.endtoend;

import io.redolent.simulator.ColumnDdl;
import io.redolent.simulator.Database;
import io.redolent.simulator.Logging;
import io.redolent.simulator.Row;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;

/** The tables and statements that a random workload leaves out: those that a sink is most likely to get wrong. */
final class Ledger {
    private static final BigDecimal LARGE = new BigDecimal("12345678901234567890123456789012345");

    private final Database database;
    private final Table entries;
    private final Table codes;
    private final Table notes;
    private final Table papers;

    Ledger(Database database, Logging logging) {
        this.database = database;
        entries = database.table("ENTRIES")
                .primaryKey("ID", Type.NUMBER)
                .column("AMOUNT", Type.number(6, 2))
                .notNull("TEXT", Type.varchar2(5))
                .logging(logging)
                .create();
        codes = database.table("UNIQUE_CODES")
                .uniqueKey("CODE", Type.varchar2(9))
                .column("REGION", Type.varchar2(9))
                .column("USES", Type.number(4, 0))
                .logging(logging)
                .create();
        notes = database.table("KEYLESS").column("TEXT", Type.varchar2(9)).column("N", Type.NUMBER).logging(logging).create();
        papers = database.table("PAPERS")
                .primaryKey("ID", Type.number(9, 0))
                .column("BODY", Type.CLOB)
                .column("PAGES", Type.number(4, 0))
                .column("SCAN", Type.LONG_RAW)
                .logging(logging)
                .create();
    }

    void changeRows() {
        shiftAndSwapKeys();
        commit(tx -> {
            List.of("a", "A", "a ").forEach(code -> tx.insert(codes, code, null, 1));
            tx.insert(notes, "lost", 1);
            tx.insert(papers, 1, "long ".repeat(20_000), 1, new byte[] {0, 1, -1});
        });
        database.ddl().truncate(notes);
        commit(tx -> {
            tx.update(codes.row("a"), "USES", 2);
            tx.delete(codes.row("A"));
            tx.update(papers.row(1), "PAGES", 2);
            List<Row> twins = List.of(tx.insert(notes, "twin", null), tx.insert(notes, "twin", null));
            tx.insert(notes, "twin", null);
            tx.insert(notes, "twin", null);
            tx.delete(twins.get(0));
            tx.update(twins.get(1), "N", 5);
        });
    }

    /** A row follows each statement, so that each gives a schema. */
    void changeColumns() {
        ColumnDdl columns = database.ddl().columns(entries);
        columns.addNotNull("STATE", Type.varchar2(9), "it's new");
        commit(tx -> tx.insert(entries, 20, 1, "added", "given"));
        columns.addWithDefault("RATE", Type.number(4, 2), new BigDecimal("1.5"));
        commit(tx -> tx.insert(entries, 21, 1, "null", "given", null));
        columns.rename("AMOUNT", "TOTAL");
        commit(tx -> tx.update(entries.row(20), "TEXT", "named"));
        columns.modify("TOTAL", Type.number(12, 5));
        columns.modify("TEXT", Type.varchar2(30));
        columns.notNull("TEXT", false);
        commit(tx -> tx.insert(entries, 22, new BigDecimal("1234567.89012"), "longer than before", "given", 2));
        commit(tx -> tx.insert(entries, 23, 1, null, "given", 2));
        database.ddl().columns(codes).drop("REGION");
        database.ddl().truncate(codes);
        commit(tx -> tx.insert(codes, "b", 3));
        database.ddl().columns(notes).addNotNull("MARK", Type.number(1, 0), 7);
        commit(tx -> tx.delete(notes.rows().get(0)));
    }

    /** These set every column, as a change of key must where only keys are logged. */
    private void shiftAndSwapKeys() {
        commit(tx -> {
            for (int id = 1; id <= 4; id++) {
                tx.insert(entries, id, id, "row " + id);
                tx.insert(entries, LARGE.add(BigDecimal.valueOf(id)), id, "large");
            }
        });
        List<Row> rows = List.of(entries.row(1), entries.row(2), entries.row(3), entries.row(4));
        commit(tx -> {
            for (int i = 0; i < rows.size(); i++) {
                tx.update(rows.get(i), "ID", i + 2, "AMOUNT", 10 + i, "TEXT", "shift");
            }
        });
        commit(tx -> {
            tx.update(rows.get(0), "ID", 3, "AMOUNT", 20, "TEXT", "swap");
            tx.update(rows.get(1), "ID", 2, "AMOUNT", 21, "TEXT", "swap");
        });
    }

    private void commit(Consumer<Transaction> statements) {
        Transaction transaction = database.begin();
        statements.accept(transaction);
        transaction.commit();
    }
}
