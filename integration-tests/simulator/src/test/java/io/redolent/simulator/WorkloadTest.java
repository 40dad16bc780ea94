package io.redolent.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3, 4, 5, 6})
    void expectedChangesTurnTheStartIntoTheEnd(long seed) throws IOException {
        Database db = Database.builder(directory)
                .variedBy(seed)
                .shapes(Shape.all())
                .logBytes(1 << 20)
                .open();
        Workload workload = new Workload(db);
        Replay replay = new Replay(db.snapshot());
        workload.run(1500);
        db.close();

        List<Change> written = Files.readAllLines(directory.resolve("expected.jsonl")).stream()
                .map(Change::fromJson)
                .toList();
        assertThat(written).hasSizeGreaterThan(500);
        assertThat(replay.applyAll(written).tables()).isEqualTo(db.snapshot());
    }

    @Test
    void theSameSeedWritesTheSameBytes() throws IOException {
        for (String name : List.of("one", "two")) {
            try (Database db = Database.builder(directory.resolve(name))
                    .shapes(Shape.all())
                    .open()) {
                new Workload(db).run(300);
            }
        }
        String log = "redo/arch1_100_1190000000.dbf";
        assertThat(Files.mismatch(
                        directory.resolve("one").resolve(log),
                        directory.resolve("two").resolve(log)))
                .isEqualTo(-1);
    }

    @Test
    void replayRefusesAChangeWhoseBeforeImageIsStale() {
        try (Database db = Database.builder(directory).open()) {
            Table items = db.table("ITEMS")
                    .primaryKey("ID", Type.NUMBER)
                    .column("NAME", Type.varchar2(9))
                    .create();
            Row row = items.preload(1, "a");
            Replay replay = new Replay(db.snapshot());
            Transaction transaction = db.begin();
            transaction.update(row, "NAME", "b");
            transaction.update(row, "NAME", "c");
            transaction.commit();

            assertThatThrownBy(() -> replay.apply(db.expected().get(1)))
                    .hasMessageContaining("No row has the before image");
        }
    }

    @Test
    void theShopInsertsUpdatesAndDeletes() {
        try (Database db = Database.builder(directory).open()) {
            Shop shop = new Shop(db);
            assertThat(Stream.generate(shop::next).limit(60)).contains("a payment fails and is rolled back");
            assertThat(db.expected()).extracting(Change::op).contains("c", "u", "d");
        }
    }
}
