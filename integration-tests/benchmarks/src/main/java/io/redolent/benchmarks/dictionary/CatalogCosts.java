package io.redolent.benchmarks.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.CatalogOutcome;
import io.redolent.decoder.dictionary.CatalogTransaction;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.DictionaryFiles;
import io.redolent.decoder.dictionary.DictionaryHistory;
import io.redolent.decoder.dictionary.HistoryRecord;
import io.redolent.decoder.row.RowChange;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import oracle.sql.NUMBER;

/** Prints one row of the benchmark, for the catalog file given. */
public final class CatalogCosts {
    private static final int WARM_UP = 10_000;
    private static final int TIMED = 10_000;
    private static final int SPARE_BLOCK = 0x7f000000;

    private int tables;
    private double loadSeconds;
    private long heapBytes;
    private double ddlMicros;

    private CatalogCosts() {}

    public static void main(String[] arguments) {
        CatalogCosts costs = new CatalogCosts();
        List<HistoryRecord> records = costs.loadAndAlter(Path.of(arguments[0]));
        long start = System.nanoTime();
        DictionaryHistory history = new DictionaryHistory();
        records.forEach(history::add);
        if (requireNonNull(history.restore(new Scn(0))).capturedTables().size() != costs.tables) {
            throw new IllegalStateException("The history lost tables");
        }
        System.out.printf(
                "%8d %10d %8.1f %8d %10.1f %12d %8.0f%n",
                costs.tables,
                costs.tables * LargeCatalog.COLUMNS,
                costs.loadSeconds,
                costs.heapBytes >> 20,
                (System.nanoTime() - start) / 1e9,
                records.stream().mapToLong(record -> record.text().length()).sum() >> 20,
                costs.ddlMicros);
    }

    /** The load includes building every table. */
    private List<HistoryRecord> loadAndAlter(Path file) {
        long start = System.nanoTime();
        Dictionary dictionary = DictionaryFiles.load(file);
        tables = dictionary.capturedTables().size();
        loadSeconds = (System.nanoTime() - start) / 1e9;
        System.gc();
        heapBytes = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        ddlMicros = medianDdlMicros(dictionary);
        return dictionary.fullHistory();
    }

    /** Adds a column to a random table and drops it again, over and over. */
    private double medianDdlMicros(Dictionary dictionary) {
        Random random = new Random(1);
        long[] nanos = new long[WARM_UP + TIMED];
        int table = 0;
        for (int i = 0; i < nanos.length; i++) {
            boolean add = i % 2 == 0;
            table = add ? LargeCatalog.FIRST_TABLE + 2 * random.nextInt(tables) : table;
            RowChange column = columnRow(table, add);
            long start = System.nanoTime();
            CatalogTransaction transaction = dictionary.begin(new Scn(2000L + i));
            transaction.apply(column);
            CatalogOutcome outcome = transaction.commit();
            nanos[i] = System.nanoTime() - start;
            if (outcome.schemaChanges().size() != 1 || outcome.historyRecords().size() != 1) {
                throw new IllegalStateException("The DDL did not give one event and one history record");
            }
        }
        Arrays.sort(nanos, WARM_UP, nanos.length);
        return nanos[WARM_UP + TIMED / 2] / 1e3;
    }

    private static RowChange columnRow(int table, boolean add) {
        RowChange row = new RowChange();
        row.reset(add ? RowChange.Kind.INSERT : RowChange.Kind.DELETE, LargeCatalog.COLUMN_TABLE, 2, 1);
        row.locate(SPARE_BLOCK, 0);
        int place = LargeCatalog.COLUMNS + 1;
        List<Object> values = List.of(table, place, place, place, 2, 22, 0, "ADDED");
        for (int i = 0; i < values.size(); i++) {
            byte[] bytes = values.get(i) instanceof Integer number
                    ? NUMBER.toBytes(number)
                    : values.get(i).toString().getBytes(UTF_8);
            (add ? row.after() : row.before()).set(i + 1, bytes, 0, bytes.length);
        }
        return row;
    }
}
