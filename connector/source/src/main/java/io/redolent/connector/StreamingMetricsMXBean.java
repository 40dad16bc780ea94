package io.redolent.connector;

import io.debezium.pipeline.metrics.ChangeEventSourceMetricsMXBean;
import io.debezium.pipeline.metrics.traits.ConnectionMetricsMXBean;
import org.jspecify.annotations.Nullable;

/** Debezium's streaming metrics, and those of the redo reader. */
public interface StreamingMetricsMXBean
        extends ChangeEventSourceMetricsMXBean,
                ConnectionMetricsMXBean,
                io.debezium.pipeline.metrics.traits.StreamingMetricsMXBean {

    /** From the last redo that was read to now; -1 before any. */
    long getLagSeconds();

    long getLagBytes();

    long getBytesRead();

    /** For each thread, as {@code thread:sequence}. */
    String[] getCurrentLogs();

    /** For each thread, the first log that a restart from what was read would need. */
    String[] getOldestLogsNeeded();

    @Nullable
    String getWaitingFor();

    int getNumberOfActiveTransactions();

    @Nullable
    String getOldestOpenTransactionId();

    /** -1 if none is open. */
    long getOldestOpenTransactionScn();

    long getBufferedBytes();

    long getSpilledBytes();
}
