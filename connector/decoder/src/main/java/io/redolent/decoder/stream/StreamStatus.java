package io.redolent.decoder.stream;

import io.redolent.decoder.Scn;
import io.redolent.decoder.Xid;
import io.redolent.decoder.log.ReadPoint;
import io.redolent.decoder.log.ReadStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a stream's reader stood a moment ago.
 *
 * @param oldestNeeded where a restart would read from, once all that was read is sent
 * @param completeScn all redo below it has been read
 */
public record StreamStatus(
        ReadStatus read,
        int openTransactions,
        @Nullable Xid oldestOpenXid,
        @Nullable Scn oldestOpenScn,
        @Nullable ReadPoint oldestNeeded,
        long bufferedBytes,
        long spilledBytes,
        @Nullable Instant lastRedoTime,
        long completeScn) {}
