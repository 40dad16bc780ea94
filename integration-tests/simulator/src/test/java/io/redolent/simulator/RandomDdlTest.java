package io.redolent.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.simulator.value.Type;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomDdlTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 4, 6})
    void expectedChangesAndEventsTurnTheStartIntoTheEnd(long seed) {
        try (Database db = Database.builder(directory)
                .variedBy(seed)
                .shapes(Shape.DDL, Shape.PARTITIONS, Shape.KEY_LOGGING, Shape.TRAILING_NULLS, Shape.SECURE_FILE_LOBS)
                .open()) {
            Workload workload = new Workload(db);
            Replay replay = new Replay(db.snapshot());
            workload.run(4000);

            assertThat(db.ddl().events()).extracting(SchemaEvent::kind).contains(SchemaEvent.Kind.values());
            assertThat(replay.applyAll(db.expected(), db.ddl().events()).tables())
                    .isEqualTo(db.snapshot());
        }
    }

    @Test
    void ddlIsRefusedWhileATransactionHoldsARow() {
        try (Database db = Database.builder(directory).open()) {
            Table items = db.table("ITEMS").primaryKey("ID", Type.NUMBER).create();
            db.begin().insert(items, 1);

            assertThatThrownBy(() -> db.ddl().truncate(items)).hasMessageContaining("locked");
        }
    }
}
