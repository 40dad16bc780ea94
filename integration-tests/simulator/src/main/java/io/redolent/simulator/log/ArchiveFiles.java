package io.redolent.simulator.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Archived logs: each appears in the directory whole, when it is switched. */
public final class ArchiveFiles implements LogFiles {
    private final Path directory;
    private @Nullable Current current;

    private record Current(Path path, FileChannel channel, int blockSize) {}

    public ArchiveFiles(Path directory) {
        this.directory = directory;
    }

    @Override
    public void open(LogHeader header) throws IOException {
        Files.createDirectories(directory);
        Path path = directory.resolveSibling(name(header) + ".partial");
        FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        current = new Current(path, channel, header.format().blockSize());
    }

    @Override
    public void write(int firstBlock, ByteBuffer blocks) throws IOException {
        Current file = Objects.requireNonNull(current);
        long position = (long) firstBlock * file.blockSize();
        while (blocks.hasRemaining()) {
            position += file.channel().write(blocks, position);
        }
    }

    @Override
    public void finish(LogHeader header) throws IOException {
        Current file = Objects.requireNonNull(current);
        write(0, ByteBuffer.wrap(header.bytes(header.usedBlocks())));
        file.channel().close();
        Files.move(file.path(), directory.resolve(name(header)), StandardCopyOption.ATOMIC_MOVE);
        current = null;
    }

    static String name(LogHeader header) {
        LogIdentity identity = header.identity();
        return "arch%d_%d_%d.dbf".formatted(identity.thread(), header.sequence(), identity.resetlogsId());
    }
}
