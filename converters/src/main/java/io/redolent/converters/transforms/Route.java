package io.redolent.converters.transforms;

import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** What becomes of the records of one partition, for as long as their schemas stay the same. */
sealed interface Route permits Route.Skip, Route.Truncate, RowWriter {
    /** If not, the target must be matched again. */
    boolean serves(Change change);

    /** The record for the sink, or null for none. */
    @Nullable
    SinkRecord apply(Change change);

    /** For records that a reload or a truncate has overtaken. */
    record Skip(long before) implements Route {
        @Override
        public boolean serves(Change change) {
            return change.scn() < before;
        }

        @Override
        public @Nullable SinkRecord apply(Change change) {
            return null;
        }
    }

    /** The sink truncates when it sees the envelope. */
    record Truncate(String table) implements Route {
        @Override
        public boolean serves(Change change) {
            return false;
        }

        @Override
        public SinkRecord apply(Change change) {
            SinkRecord record = change.record();
            return record.newRecord(
                    table,
                    record.kafkaPartition(),
                    null,
                    null,
                    record.valueSchema(),
                    record.value(),
                    record.timestamp());
        }
    }
}
