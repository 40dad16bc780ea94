package io.redolent.endtoend;

import io.redolent.endtoend.Source.Event;
import io.redolent.simulator.Database;
import io.redolent.simulator.DatabaseBuilder;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A simulated database with one table, whose first log holds a dictionary extract. */
final class Items {
    final Database database;
    final Table table;

    Items(Path directory) {
        this(Database.builder(directory));
    }

    Items(DatabaseBuilder builder) {
        database = builder.open();
        table = database.table("ITEMS")
                .primaryKey("ID", Type.number(9, 0))
                .column("NAME", Type.varchar2(4000))
                .create();
        database.dictionary().extract();
        database.switchLog();
    }

    static List<Integer> ids(List<Event> events) {
        return events.stream().map(event -> event.key().get("ID").intValue()).toList();
    }

    Path archive() {
        return database.redoDirectory();
    }

    /** Commits a row and archives its log. Returns the commit SCN. */
    long insert(int id) {
        return insert(id, "item " + id);
    }

    long insert(int id, String name) {
        Transaction transaction = database.begin();
        transaction.insert(table, id, name);
        long scn = transaction.commit();
        database.switchLog();
        return scn;
    }

    /** Oldest first. */
    List<Path> logs() throws IOException {
        try (Stream<Path> files = Files.list(archive())) {
            return files.sorted().toList();
        }
    }
}
