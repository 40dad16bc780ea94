package io.redolent.decoder.stream;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.ExtractReader;
import io.redolent.decoder.log.RedoLogs;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.transaction.CaptureFilter;
import io.redolent.decoder.transaction.Interest;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** Reads our extracts from logs. It keeps only the changes to SYS.OBJ$ and to the extract tables that those create. */
final class ExtractScan implements CaptureFilter {
    private final Consumer<Dictionary> found;
    private final Consumer<RedoException> damaged;
    /** Object ids repeat between containers, so each container's extract table is known apart. */
    private final IntIntHashMap tableOfContainer = new IntIntHashMap();

    private final IntHashSet wanted = IntHashSet.from(ExtractReader.OBJECT_TABLE);
    private int firstPdb;
    private boolean severalPdbs;

    ExtractScan(Consumer<Dictionary> found, Consumer<RedoException> damaged) {
        this.found = found;
        this.damaged = damaged;
    }

    /** @param goOn is asked about each record, with its SCN */
    void read(RedoLogs logs, Scn from, LongPredicate goOn) {
        try (RowScan scan = new RowScan(logs.readFrom(from, null), this)) {
            while (scan.nextCommit(record -> goOn.test(record.scn()))) {
                readCommit(scan);
            }
        }
    }

    boolean sawSeveralPdbs() {
        return severalPdbs;
    }

    private void readCommit(RowScan scan) {
        int container = scan.transaction().containerId();
        ExtractReader extract = null;
        try {
            while (scan.nextRow()) {
                RowChange row = scan.row();
                if (row.objectId() == ExtractReader.OBJECT_TABLE) {
                    watch(container, ExtractReader.createdTable(row));
                } else if (row.objectId() == tableOfContainer.getOrDefault(container, -1)) {
                    extract = extract == null ? new ExtractReader() : extract;
                    extract.add(row);
                }
            }
        } catch (RedoException e) {
            // If the row was an extract's, the checksum will not add up.
        }
        if (extract != null) {
            finish(extract, new Scn(scan.commitScn()));
        }
    }

    private void watch(int container, int table) {
        if (table != 0) {
            tableOfContainer.put(container, table);
            wanted.add(table);
        }
    }

    private void finish(ExtractReader extract, Scn commitScn) {
        try {
            found.accept(extract.finish(commitScn));
        } catch (RedoException e) {
            damaged.accept(e);
        }
    }

    @Override
    public boolean followsContainer(int containerId) {
        if (containerId >= Dictionary.FIRST_PDB && containerId != firstPdb) {
            severalPdbs = firstPdb != 0;
            firstPdb = containerId;
        }
        return true;
    }

    @Override
    public Interest ofObject(int objectId) {
        return wanted.contains(objectId) ? Interest.CAPTURED : Interest.NONE;
    }

    @Override
    public Interest ofSegment(int dataObjectId) {
        return Interest.NONE;
    }

    @Override
    public String describe(int objectId, int dataObjectId) {
        return "object " + Integer.toUnsignedString(objectId);
    }
}
