package io.redolent.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Logging;
import io.redolent.simulator.Table;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Loads that take longer than undo lasts. */
class LongLoadTest extends LoadFixture {
    @Test
    @Tag("fault-26")
    void theStreamMovesBetweenChunksAndTablesSoThatReselectStaysWithinUndo() {
        Table done = filled(keyed("A").logging(Logging.KEY), 1);
        filled(keyed("B"), 5);
        filled(keyless("K"), 4);
        Worker worker = worker().with("snapshot.max.standstill.ms", 0);
        worker.take(1);
        commit(transaction -> transaction.update(done.row(1), "B", "new"));

        List<SourceRecord> rest = catchUp(worker);

        assertThat(told(rest))
                .startsWith("A u 1", "B r 1", "B r 2", "B r 3", "B r 4", "B r 5", "K t")
                .hasSize(11);
        Replica.assertEqualsSource(worker.received, database);
    }

    @Test
    void aLoadKeepsItsScnWhereNothingIsReselected() {
        Table done = filled(keyed("A"), 1);
        filled(keyed("B"), 4);
        Worker worker = worker().with("snapshot.max.standstill.ms", 0);
        worker.take(1);
        commit(transaction -> transaction.update(done.row(1), "B", "new"));

        assertThat(told(catchUp(worker))).containsExactly("B r 1", "B r 2", "B r 3", "B r 4", "A u 1");
    }

    @Test
    @Tag("fault-26")
    void withArchivedLogsAloneTheNextScnIsTheLastOfTheNextLog() {
        Table table = filled(keyed("T"), 1);
        Worker worker = worker();
        mirror.expireUndo(table);
        AtomicBoolean switched = new AtomicBoolean();

        worker.readUntil(record -> {
            if (Long.valueOf(0).equals(record.sourceOffset().get("load_scn")) && !switched.getAndSet(true)) {
                commit(transaction -> transaction.insert(table, 2));
                mirror.expireUndo(table);
                archive();
                mirror.publish(); // The database is already in its next log.
            }
            return worker.received.size() == 3;
        });

        assertThat(told(worker.received)).containsExactly("T c 2", "T r 1", "T r 2");
    }

    @Test
    void aTableIsDividedAPartAtATime() {
        filled(keyed("T"), 101);
        Worker worker = worker().with("snapshot.fetch.size", 1);

        assertThat(catchUp(worker)).hasSize(101);

        assertThat(mirror.statements())
                .filteredOn(sql -> sql.contains("ROW_NUMBER"))
                .hasSize(2);
        Replica.assertEqualsSource(worker.received, database);
    }

    @Test
    void noTruncateIsSentUntilAnOffsetHoldsItsScn() throws InterruptedException {
        Table table = filled(keyless("K"), 2);
        Worker worker = worker().with("heartbeat.interval.ms", 0);
        worker.take(1);
        mirror.expireUndo(table);
        archive();

        OracleRedoTask task = worker.start();
        try {
            SourceRecord heartbeat = firstOf(task);
            assertThat(heartbeat).matches(Worker::isHeartbeat);
            assertThat(task.poll()).isEmpty();
            worker.offset = Map.copyOf(heartbeat.sourceOffset());
            assertThat(Records.op(firstOf(task))).isEqualTo("t");
        } finally {
            task.stop();
        }
    }

    @Test
    void debeziumsSnapshotMetricsFollowTheLoad() {
        filled(keyed("A"), 4);
        filled(keyed("B"), 1);
        Worker worker = worker();

        worker.readUntil(record -> {
            if (worker.received.size() < 5) {
                return false;
            }
            assertThat(metric("SnapshotCompleted")).isEqualTo(true);
            assertThat(metric("TotalTableCount")).isEqualTo(2);
            assertThat(metric("RemainingTableCount")).isEqualTo(0);
            assertThat(metric("RowsScanned").toString()).contains("key=SIM.APP.A, value=4");
            return true;
        });
    }

    private static SourceRecord firstOf(OracleRedoTask task) throws InterruptedException {
        List<SourceRecord> records = List.of();
        while (records.isEmpty()) {
            records = task.poll();
        }
        return records.get(0);
    }

    private static Object metric(String attribute) {
        try {
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            return server.getAttribute(
                    new ObjectName("debezium.oracle:type=connector-metrics,context=snapshot,server=db"), attribute);
        } catch (JMException e) {
            throw new AssertionError(e);
        }
    }
}
