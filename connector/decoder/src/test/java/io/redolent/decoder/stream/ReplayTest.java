package io.redolent.decoder.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Change;
import io.redolent.simulator.Database;
import io.redolent.simulator.Replay;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Workload;
import io.redolent.simulator.log.Version;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The central property: the tables at the start, plus the changes delivered, equal the tables at the end. */
class ReplayTest {
    /** Another value explores other histories. */
    static final long FIRST_SEED = Long.getLong("redolent.seed", 0);

    @TempDir
    Path directory;

    static List<Arguments> formats() {
        List<Arguments> formats = new ArrayList<>();
        for (Version version : Version.values()) {
            for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
                for (int blockSize : List.of(512, 1024, 4096)) {
                    formats.add(Arguments.of(version, order, blockSize, FIRST_SEED + formats.size()));
                }
            }
        }
        return formats;
    }

    @ParameterizedTest
    @MethodSource("formats")
    void holdsWithEveryShapeMixed(Version version, ByteOrder order, int blockSize, long seed) {
        var builder = Database.builder(directory)
                .seed(seed)
                .version(version)
                .byteOrder(order)
                .blockSize(blockSize)
                .strands(1 + (int) (seed % 3))
                .logBytes(1 << 20)
                .shapes(Shape.all());
        Database database = (version.atLeast(Version.V12_1) && seed % 4 < 2 ? builder.pdb("PDB1") : builder).open();
        Workload workload = new Workload(database);
        Replay replay = new Replay(database.snapshot());
        workload.run(700);
        database.close();

        List<Change> changes = Captured.of(database).all();

        assertSame(changes, database.expected());
        assertThat(replay.applyAll(changes).tables()).isEqualTo(database.snapshot());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 4 << 10, 100 << 10})
    @Tag("fault-32")
    void theMemoryLimitChangesNothing(long limit) {
        Database database = history(limit, 1000);
        Path spill = directory.resolve("spill files");

        Captured spilled =
                Captured.of(database, StreamSettings.from(new Start.Earliest()).withSpill(limit, spill));

        assertSame(spilled.all(), database.expected());
        assertThat(spill).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(longs = {11, 12, 13})
    @Tag("fault-20")
    void aStoredPositionGivesExactlyTheRest(long seed) {
        Database database = history(seed, 600);
        Captured whole = Captured.of(database);
        List<Change> all = whole.all();
        SplittableRandom random = new SplittableRandom(seed);

        for (int i = 0; i < 10; i++) {
            Captured.CommitFacts commit =
                    whole.commits().get(random.nextInt(whole.commits().size()));
            assertSame(resume(database, commit.position()), all.subList(commit.changesAfter(), all.size()));
            assertSame(resume(database, commit.positionToRepeat()), all.subList(commit.changesBefore(), all.size()));
        }
        assertThat(resume(database, whole.lastPosition())).isEmpty();
    }

    private Database history(long seed, int steps) {
        Database database = Database.builder(directory)
                .variedBy(FIRST_SEED + seed)
                .logBytes(512 << 10)
                .shapes(Shape.all())
                .open();
        new Workload(database).run(steps);
        database.close();
        return database;
    }

    private static List<Change> resume(Database database, Position position) {
        return Captured.of(database, new Start.Resume(Position.fromMap(position.toMap())))
                .all();
    }

    /** Names the first difference, since two whole histories are too long to read. */
    static void assertSame(List<Change> actual, List<Change> expected) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            Change got = actual.get(i);
            Change want = expected.get(i);
            if (!got.equals(want)) {
                String which = "change " + i + ", " + want.op() + " on " + want.table() + " in " + want.xid();
                assertThat(got.op() + got.table() + got.xid())
                        .as(which)
                        .isEqualTo(want.op() + want.table() + want.xid());
                assertThat(differences(got.before(), want.before()))
                        .as("before of " + which)
                        .isEmpty();
                assertThat(differences(got.after(), want.after()))
                        .as("after of " + which)
                        .isEmpty();
                assertThat(got).as(which).isEqualTo(want);
            }
        }
        assertThat(actual.size()).isEqualTo(expected.size());
    }

    private static List<String> differences(Map<String, String> got, Map<String, String> want) {
        List<String> differences = new ArrayList<>();
        if (got != null && want != null) {
            got.entrySet().stream()
                    .filter(entry -> !want.entrySet().contains(entry))
                    .forEach(entry -> differences.add(String.format("got %.60s", entry)));
            want.entrySet().stream()
                    .filter(entry -> !got.entrySet().contains(entry))
                    .forEach(entry -> differences.add(String.format("wanted %.60s", entry)));
        }
        return differences;
    }
}
