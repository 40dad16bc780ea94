package io.redolent.simulator.log;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Where the blocks of one redo thread go. */
public interface LogFiles {
    void open(LogHeader header) throws IOException;

    /** One whole log write. */
    void write(int firstBlock, ByteBuffer blocks) throws IOException;

    /** The header of the current log changes, which only online members show. */
    default void update(LogHeader header) throws IOException {}

    /** The log is switched; its header now has the next SCN and the block count. */
    void finish(LogHeader header) throws IOException;
}
