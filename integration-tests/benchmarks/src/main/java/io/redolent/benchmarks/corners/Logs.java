package io.redolent.benchmarks.corners;

import io.redolent.benchmarks.decode.Folders;
import io.redolent.simulator.Database;
import io.redolent.simulator.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A load's redo. Its last transaction is one row in {@link #LAST_TABLE}, by which a task knows that it has read all. */
record Logs(Path folder, long rows, long lastScn) {
    static final String LAST_TABLE = "THE_END";

    static Logs of(Load load, int size, Path parent) throws IOException {
        Path folder = parent.resolve(load.name().toLowerCase(Locale.ROOT) + "-" + size);
        String facts = Folders.fillOnce(folder, () -> write(load, size, folder));
        int space = facts.indexOf(' ');
        return new Logs(folder, Long.parseLong(facts.substring(0, space)), Long.parseLong(facts.substring(space + 1)));
    }

    Path redo() {
        return folder.resolve("redo");
    }

    private static String write(Load load, int size, Path folder) {
        try (Database database = Database.builder(folder)
                .characterSet(load.characterSet)
                .logBytes(200 << 20)
                .withoutExpected()
                .open()) {
            Table last = Load.keyed(database.table(LAST_TABLE)).create();
            long rows = load.write(database, size) + 1;
            return rows + " " + Load.insert(database, last, 1);
        }
    }
}
