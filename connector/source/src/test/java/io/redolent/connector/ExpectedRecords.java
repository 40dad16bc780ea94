package io.redolent.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Compares records with the changes that a model expects, in every value. */
final class ExpectedRecords {
    private ExpectedRecords() {}

    static void assertSame(List<SourceRecord> records, List<Change> expected) {
        Iterator<SourceRecord> actual = inRedoOrder(Records.changes(records)).iterator();
        for (Change change : expected) {
            assertThat(actual).as("a record for " + change.toJson()).hasNext();
            SourceRecord record = actual.next();
            if (change.op().equals("u") && changesKey(change)) {
                assertRecord(record, change, "d", change.before(), null);
                record = actual.next();
                assertRecord(record, change, "c", null, change.after());
            } else {
                assertRecord(record, change, change.op(), change.before(), change.after());
            }
            if (!change.op().equals("t")) {
                assertThat(Values.of((Struct) record.key()))
                        .isEqualTo(Values.expected(record.keySchema(), change.key()));
            }
        }
        assertThat(actual).isExhausted();
    }

    private static boolean changesKey(Change change) {
        return !change.before().entrySet().containsAll(change.key().entrySet());
    }

    /** Puts changes that waited for their key back among those of their transaction. */
    private static List<SourceRecord> inRedoOrder(List<SourceRecord> records) {
        Map<String, Integer> commitOrder = new HashMap<>();
        records.forEach(record -> commitOrder.putIfAbsent(xid(record), commitOrder.size()));
        List<SourceRecord> sorted = new ArrayList<>(records);
        sorted.sort(Comparator.comparing((SourceRecord record) -> commitOrder.get(xid(record)))
                .thenComparing(record -> Records.source(record).getInt64("ssn"), Comparator.nullsFirst(Long::compare)));
        return sorted;
    }

    private static String xid(SourceRecord record) {
        return Records.source(record).getString("txId");
    }

    private static void assertRecord(
            SourceRecord record, Change change, String op, Map<String, String> before, Map<String, String> after) {
        Schema row = Records.rowSchema(record);
        assertThat(record.topic()).isEqualTo("db." + change.owner() + "." + change.table());
        assertThat(Records.op(record)).as(change::toJson).isEqualTo(op);
        assertThat(xid(record)).isEqualTo(change.xid());
        assertThat(Records.source(record).getString("commit_scn")).isEqualTo(Long.toString(change.commitScn()));
        assertThat(Records.before(record)).isEqualTo(before == null ? null : Values.expected(row, before));
        assertThat(Records.after(record)).isEqualTo(after == null ? null : Values.expected(row, after));
    }
}
