package io.redolent.simulator.log;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One thread's online logs: groups of multiplexed members that are reused in turn without being erased. A switched log
 * is copied to the archive directory under its final name, so a reader can meet it half-copied.
 */
public final class OnlineGroups implements LogFiles {
    private record Switched(LogHeader header, Path member) {}

    private final Path onlineDirectory;
    private final Path archiveDirectory;
    private final int groups;
    private final int membersPerGroup;
    private final Deque<Switched> unarchived = new ArrayDeque<>();
    private final List<Path> members = new ArrayList<>();
    private final List<FileChannel> channels = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(0);
    private @Nullable Runnable amidWrite;
    private boolean archivesAtSwitch = true;
    private int blockSize;
    private int group;

    public OnlineGroups(Path onlineDirectory, Path archiveDirectory, int groups, int membersPerGroup) {
        this.onlineDirectory = onlineDirectory;
        this.archiveDirectory = archiveDirectory;
        this.groups = groups;
        this.membersPerGroup = membersPerGroup;
        try {
            Files.createDirectories(onlineDirectory);
            Files.createDirectories(archiveDirectory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** From now on a write reaches the members in two pieces, cut at any byte and in any order, with the action between. */
    public OnlineGroups tearWrites(Runnable action) {
        amidWrite = action;
        return this;
    }

    /** From now on a log is archived only on request, or when its group is needed again. */
    public OnlineGroups holdArchiving() {
        archivesAtSwitch = false;
        return this;
    }

    public List<Path> currentMembers() {
        return List.copyOf(members);
    }

    /** Brings the copy of the oldest log that awaits archiving to that many bytes, or to its end. */
    public void copyOldest(long bytes) throws IOException {
        Switched log = unarchived.getFirst();
        LogHeader header = log.header();
        long size = (long) header.usedBlocks() * blockSize;
        long end = Math.min(bytes, size);
        byte[] headers = header.bytes(header.usedBlocks());
        Path copy = archiveDirectory.resolve(ArchiveFiles.name(header));
        try (FileChannel from = FileChannel.open(log.member());
                FileChannel to = FileChannel.open(copy, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            put(to, 0, ByteBuffer.wrap(headers, 0, (int) Math.min(end, headers.length)));
            for (long at = to.size(); at < end; ) {
                at += from.transferTo(at, end - at, to.position(at));
            }
        }
        if (end == size) {
            unarchived.removeFirst();
        }
    }

    public void archiveAll() throws IOException {
        while (!unarchived.isEmpty()) {
            copyOldest(Long.MAX_VALUE);
        }
    }

    @Override
    public void open(LogHeader header) throws IOException {
        if (unarchived.size() == groups) {
            copyOldest(Long.MAX_VALUE);
        }
        blockSize = header.format().blockSize();
        group = group % groups + 1;
        members.clear();
        for (int member = 1; member <= membersPerGroup; member++) {
            String name = "redo_t%d_g%d_m%d.log".formatted(header.identity().thread(), group, member);
            members.add(onlineDirectory.resolve(name));
            FileChannel channel = FileChannel.open(
                    onlineDirectory.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            channels.add(channel);
            long capacity = (long) header.capacityBlocks() * blockSize;
            if (channel.size() < capacity) {
                put(channel, capacity - 1, ByteBuffer.allocate(1));
            }
        }
        update(header);
    }

    @Override
    public void write(int firstBlock, ByteBuffer blocks) throws IOException {
        long position = (long) firstBlock * blockSize;
        if (amidWrite != null) {
            // The first piece lacks some block's sequence, so it is never the whole write by chance.
            boolean tailFirst = random.nextBoolean();
            int cut = tailFirst
                    ? random.nextInt(12, blocks.remaining())
                    : random.nextInt(blocks.remaining() - blockSize + 8);
            int start = tailFirst ? cut : 0;
            putInMembers(position + start, blocks.slice(start, tailFirst ? blocks.remaining() - cut : cut));
            amidWrite.run();
        }
        putInMembers(position, blocks);
    }

    @Override
    public void update(LogHeader header) throws IOException {
        putInMembers(0, ByteBuffer.wrap(header.bytes(header.capacityBlocks())));
    }

    @Override
    public void finish(LogHeader header) throws IOException {
        update(header);
        for (FileChannel channel : channels) {
            channel.close();
        }
        channels.clear();
        unarchived.add(new Switched(header, members.get(0)));
        if (archivesAtSwitch) {
            archiveAll();
        }
    }

    private void putInMembers(long position, ByteBuffer bytes) throws IOException {
        for (FileChannel channel : channels) {
            put(channel, position, bytes.duplicate());
        }
    }

    private static void put(FileChannel channel, long position, ByteBuffer bytes) throws IOException {
        for (long at = position; bytes.hasRemaining(); ) {
            at += channel.write(bytes, at);
        }
    }
}
