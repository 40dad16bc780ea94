package io.redolent.decoder.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a reader has come.
 *
 * @param threads the next block to read in each thread
 * @param bytesBehind unread bytes of finished logs; the end of a log that is being written is not known
 * @param waitingFor what holds back redo that is already there, such as a silent RAC thread or a half-copied log
 */
public record ReadStatus(
        List<LwnAddress> threads,
        long bytesRead,
        long bytesBehind,
        @Nullable String waitingFor) {}
