package io.redolent.benchmarks.decode;

import io.redolent.simulator.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** The kinds of redo that decoding is timed on. */
public enum RedoLoad {
    /** Small mixed transactions on 10 columns, with index and cleanout redo between. */
    OLTP,
    /** Array inserts of 10 columns, 20,000 rows to a transaction. */
    BULK,
    /** Updates of three columns in 60, with all columns logged. */
    WIDE,
    /** As OLTP, with one statement in a hundred on the captured table. */
    UNCAPTURED;

    /** The folder of this load's logs, which are written unless an earlier run has left them. */
    public Path logs(Path parent, int megabytes) throws IOException {
        Path folder = parent.resolve(name().toLowerCase(Locale.ROOT) + "-" + megabytes);
        Folders.fillOnce(folder, () -> {
            try (Database database = Database.builder(folder)
                    .logBytes(200 << 20)
                    .withoutExpected()
                    .open()) {
                LoadWriter writer = new LoadWriter(database, this);
                while (database.redoBytes() < megabytes * 1_000_000L) {
                    writer.round();
                }
            }
            return "";
        });
        return folder;
    }
}
