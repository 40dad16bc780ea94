package io.redolent.decoder.log;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells which files come and go under some directories. It polls, because NFS and SFTP send no events. A directory is
 * listed only when its time changes, and those that have long been quiet take turns to be looked at, so that years of
 * archives cost no more than a day's.
 */
final class DirectoryTree {
    interface Listener {
        void appeared(Path file) throws IOException;

        void vanished(Path file);
    }

    private static final long RECENT_MILLIS = Duration.ofDays(2).toMillis();
    private static final int QUIET_PER_REFRESH = 8;

    /** Directory times count clock ticks or whole seconds, so a change can hide behind another. List again after these. */
    private static final long[] RELIST_NANOS = {20_000_000, 2_000_000_000};

    private static final class Directory {
        final Path path;
        final Path realPath;
        final boolean root;
        final Set<Path> entries = new HashSet<>();
        long modified = Long.MIN_VALUE;
        long changeSeenAt;
        int relists;

        Directory(Path path, Path realPath, boolean root) {
            this.path = path;
            this.realPath = realPath;
            this.root = root;
        }
    }

    private final Listener listener;
    private final Map<Path, Directory> directories = new LinkedHashMap<>();
    private final Set<Path> realPaths = new HashSet<>();
    private long newest;
    private int turn;

    DirectoryTree(Listener listener) {
        this.listener = listener;
    }

    void addRoot(Path path) throws IOException {
        add(path, path.toRealPath(), true);
    }

    /** With {@code thorough}, lists every directory whatever its time. */
    void refresh(boolean thorough) throws IOException {
        List<Directory> all = new ArrayList<>(directories.values());
        turn = (turn + QUIET_PER_REFRESH) % Math.max(1, all.size());
        for (int i = 0; i < all.size(); i++) {
            Directory directory = all.get(i);
            boolean due = directory.modified >= newest - RECENT_MILLIS
                    || directory.root
                    || Math.floorMod(i - turn, all.size()) < QUIET_PER_REFRESH;
            if ((thorough || due) && directories.containsKey(directory.path)) {
                update(directory, thorough);
            }
        }
    }

    private void add(Path path, Path realPath, boolean root) throws IOException {
        // A link may lead to a directory that is known already, or round in a circle.
        if (realPaths.add(realPath)) {
            Directory directory = new Directory(path, realPath, root);
            directories.put(path, directory);
            update(directory, true);
        }
    }

    private void update(Directory directory, boolean force) throws IOException {
        try {
            long modified = Files.getLastModifiedTime(directory.path).toMillis();
            boolean changed = modified != directory.modified;
            long now = System.nanoTime();
            boolean relist = directory.relists < RELIST_NANOS.length
                    && now - directory.changeSeenAt > RELIST_NANOS[directory.relists];
            if (force || changed || relist) {
                list(directory);
                directory.relists = changed ? 0 : directory.relists + (relist ? 1 : 0);
                directory.changeSeenAt = changed ? now : directory.changeSeenAt;
                directory.modified = modified;
                newest = Math.max(newest, modified);
            }
        } catch (NoSuchFileException | AccessDeniedException e) {
            if (directory.root) {
                throw e;
            }
            remove(directory.path);
            if (e instanceof AccessDeniedException) {
                listener.appeared(directory.path);
            }
        }
    }

    private void list(Directory directory) throws IOException {
        Set<Path> present = new HashSet<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory.path)) {
            for (Path entry : stream) {
                // An SFTP listing's own paths keep the attributes of this moment for ever.
                present.add(directory.path.resolve(entry.getFileName()));
            }
        } catch (DirectoryIteratorException e) {
            throw new IOException(e.getMessage(), e);
        }
        for (Path entry : present) {
            if (!directory.entries.contains(entry) && visit(directory, entry)) {
                directory.entries.add(entry);
            }
        }
        for (Path entry : new ArrayList<>(directory.entries)) {
            if (!present.contains(entry)) {
                directory.entries.remove(entry);
                remove(entry);
            }
        }
    }

    /** False if the entry has gone again, or is a link to nothing. */
    private boolean visit(Directory parent, Path entry) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(entry, BasicFileAttributes.class);
            if (attributes.isRegularFile()) {
                listener.appeared(entry);
            } else if (attributes.isDirectory() && !entry.endsWith("lost+found")) {
                // Over SFTP, toRealPath follows no link.
                Path target = Files.isSymbolicLink(entry) ? Files.readSymbolicLink(entry) : entry.getFileName();
                add(entry, parent.realPath.resolve(target).toRealPath().normalize(), false);
            }
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private void remove(Path path) {
        Directory directory = directories.remove(path);
        if (directory == null) {
            listener.vanished(path);
            return;
        }
        realPaths.remove(directory.realPath);
        for (Path entry : directory.entries) {
            remove(entry);
        }
    }
}
