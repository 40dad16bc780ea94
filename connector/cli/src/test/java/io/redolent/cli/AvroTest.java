package io.redolent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Database;
import io.redolent.simulator.Logging;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.Workload;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Avro's own reader opens the files. */
class AvroTest {
    @TempDir
    Path directory;

    @Test
    void writesAFileForEachTableAndSchemaVersion() throws IOException {
        Database database = Database.builder(directory).open();
        Table table = database.table("../T")
                .primaryKey("ID", Type.number(9, 0))
                .column("A$", Type.number(9, 2))
                .column("A_", Type.DATE)
                .column("N", Type.NUMBER)
                .logging(Logging.KEY)
                .create();
        Transaction first = database.begin();
        first.update(first.insert(table, 1, "-1.5", "1970-01-01T00:00:01", "0.1"), "N", null);
        long scn = first.commit();
        database.ddl().columns(table).add("NEW", Type.varchar2(9));
        Transaction second = database.begin();
        second.insert(table, 2, null, null, null, "é");
        second.commit();
        database.ddl().truncate(table);
        database.close();
        Path output = directory.resolve("out put");

        List<Path> files =
                mine(database, output).results().lines().map(Path::of).toList();

        assertThat(files).hasSize(2).allMatch(file -> file.getParent().equals(output));
        List<GenericRecord> old = read(files.get(0));
        GenericRecord row = (GenericRecord) old.get(0).get("after");
        assertThat(old.get(0).get("commit_scn")).isEqualTo(scn);
        assertThat(row.get("ID")).isEqualTo(1L);
        assertThat(row.get("A__"))
                .isEqualTo(ByteBuffer.wrap(BigInteger.valueOf(-150).toByteArray()));
        assertThat(row.get("A_")).isEqualTo(1_000_000L);
        assertThat(row.get("N")).hasToString("0.1");
        assertThat(old.get(1).get("missing_after")).hasToString("[A$, A_]");
        List<GenericRecord> altered = read(files.get(1));
        assertThat(altered).extracting(change -> change.get("op").toString()).containsExactly("c", "t");
        assertThat(((GenericRecord) altered.get(0).get("after")).get("NEW")).hasToString("é");
        assertThat(mine(database, output).refusal(1)).contains("already exists");
    }

    @Test
    void holdsEveryChangeOfEveryShape() throws IOException {
        Database database =
                Database.builder(directory).variedBy(5).shapes(Shape.all()).open();
        new Workload(database).run(400);
        database.close();

        List<String> written = new ArrayList<>();
        for (String file :
                mine(database, directory.resolve("out")).results().lines().toList()) {
            for (GenericRecord change : read(Path.of(file))) {
                written.add(change.get("commit_scn") + " " + change.get("op") + " "
                        + change.getSchema().getNamespace());
            }
        }

        assertThat(written.stream().sorted().toList())
                .isEqualTo(database.expected().stream()
                        .map(change ->
                                change.commitScn() + " " + change.op() + " " + change.owner() + "." + change.table())
                        .sorted()
                        .toList());
    }

    @Test
    void keepsEachTablesOrderWhenMoreIsWrittenThanWaitsInMemory() throws IOException {
        Database database = Database.builder(directory).withoutExpected().open();
        List<Table> tables = IntStream.range(0, 101)
                .mapToObj(i -> database.table("T" + i)
                        .primaryKey("ID", Type.number(9, 0))
                        .column("NOTE", Type.varchar2(4000))
                        .create())
                .toList();
        Transaction transaction = database.begin();
        for (int id = 0; id < 2600; id++) {
            transaction.insert(tables.get(1 + id % 100), id, "n".repeat(3500));
            transaction.insert(tables.get(0), id, "n".repeat(100));
        }
        transaction.commit();
        database.close();

        mine(database, directory.resolve("out")).results();

        for (int i = 0; i < tables.size(); i++) {
            long step = i == 0 ? 1 : 100;
            assertThat(read(directory.resolve("out/APP.T" + i + ".1.avro")))
                    .map(change -> ((GenericRecord) change.get("after")).get("ID"))
                    .isEqualTo(LongStream.iterate(Math.max(0, i - 1), id -> id < 2600, id -> id + step)
                            .boxed()
                            .toList());
        }
    }

    private static Run mine(Database database, Path output) {
        return Run.on(database, "mine", "--format=avro", "--output", output);
    }

    private static List<GenericRecord> read(Path file) throws IOException {
        try (DataFileReader<GenericRecord> reader = new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
            List<GenericRecord> records = new ArrayList<>();
            reader.forEach(records::add);
            return records;
        }
    }
}
