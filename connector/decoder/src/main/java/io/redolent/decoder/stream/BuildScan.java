package io.redolent.decoder.stream;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.BuildReader;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.log.RedoLogs;
import io.redolent.decoder.row.RowChange;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads Oracle's own dictionary builds from logs. Nothing is known to mark where one ends, so it takes in all rows up
 * to the next build or the end of the logs.
 */
final class BuildScan {
    private final Map<Integer, BuildReader> byContainer = new TreeMap<>();
    private final long databaseId;
    private final Consumer<Dictionary> found;
    private final Consumer<RedoException> damaged;

    private BuildScan(long databaseId, Consumer<Dictionary> found, Consumer<RedoException> damaged) {
        this.databaseId = databaseId;
        this.found = found;
        this.damaged = damaged;
    }

    static void read(RedoLogs logs, Scn from, Consumer<Dictionary> found, Consumer<RedoException> damaged) {
        BuildScan builds = new BuildScan(logs.headers().get(0).incarnation().databaseId(), found, damaged);
        try (RowScan scan = new RowScan(logs.readFrom(from, null), Dictionary.absent())) {
            while (scan.nextCommit(scn -> true)) {
                builds.readCommit(scan);
            }
        }
        builds.byContainer.values().forEach(builds::finish);
    }

    private void readCommit(RowScan scan) {
        int container = scan.transaction().containerId();
        BuildReader build = byContainer.get(container);
        while (nextRow(scan)) {
            RowChange row = scan.row();
            if (BuildReader.isSeed(row) && (build == null || build.isEndedBy(row))) {
                finish(build);
                build = new BuildReader(container, new Scn(scan.commitScn()));
                byContainer.put(container, build);
            }
            if (build != null) {
                build.add(row);
            }
        }
    }

    /** Any table's rows come here, also those that cannot be decoded. A build that lost rows does not add up. */
    private static boolean nextRow(RowScan scan) {
        try {
            return scan.nextRow();
        } catch (RedoException e) {
            return false;
        }
    }

    private void finish(@Nullable BuildReader build) {
        try {
            if (build != null && build.hasRows()) {
                found.accept(build.finish(databaseId));
            }
        } catch (RedoException e) {
            damaged.accept(e);
        }
    }
}
