package io.redolent.benchmarks.decode;

import io.redolent.simulator.Database;
import io.redolent.simulator.DatabaseBuilder;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Workload;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.Version;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cross-check",
        description = "Checks that OpenLogReplicator reads the simulator's logs to the changes of its model.")
public final class CrossCheck implements Callable<Integer> {
    /** The shapes that the peer reads rightly. */
    private static final Set<Shape> SUPPORTED = EnumSet.complementOf(EnumSet.of(
            Shape.KDOM2,
            Shape.EXTREME_VALUES,
            Shape.PRIVATE_REDO,
            Shape.INDEX_ORGANISED,
            Shape.COMPRESSION,
            Shape.DIRECT_PATH,
            Shape.LOB_BACKED_TYPES,
            Shape.PARTIAL_LOB_WRITES,
            Shape.DDL));

    @Parameters(paramLabel = "PEER", description = "The OpenLogReplicator 1.9 program.")
    private Path program = Path.of("");

    @Option(names = "--steps", description = "The length of each workload.")
    private int steps = 1500;

    @Option(names = "--shapes", split = ",", description = "Mixes only these shapes.")
    private Set<Shape> shapes = EnumSet.noneOf(Shape.class);

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean agrees = true;
        if (shapes.isEmpty()) {
            System.out.println("Each shape alone, in three formats:");
            // The comparison knows the tables only as they are at the start.
            for (Shape shape : EnumSet.complementOf(EnumSet.of(Shape.DDL))) {
                agrees &= alone(shape) || !SUPPORTED.contains(shape);
            }
        }
        System.out.println("The " + (shapes.isEmpty() ? "supported" : "given") + " shapes mixed:");
        int seed = 0;
        for (Version version : Version.values()) {
            for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
                for (int blockSize : List.of(512, 1024, 4096)) {
                    agrees &= mixed(new Format(version, order, blockSize), ++seed);
                }
            }
        }
        return agrees ? 0 : 1;
    }

    private boolean alone(Shape shape) throws IOException, InterruptedException {
        Set<Shape> chosen = EnumSet.of(shape);
        if (shape == Shape.PARTIAL_LOB_WRITES) {
            chosen.add(Shape.SECURE_FILE_LOBS);
        }
        String name = shape + (SUPPORTED.contains(shape) ? "" : " (not supported)");
        long changes = 0;
        for (int seed : List.of(0, 4, 5)) {
            Path logs = Folders.emptied(Folders.work().resolve("cross-check").resolve(shape.name()));
            DatabaseBuilder builder = Database.builder(logs).variedBy(seed).shapes(chosen);
            long count = check(name, logs, seed == 4 ? builder.pdb("PDB1") : builder);
            if (count < 0) {
                return false;
            }
            changes += count;
        }
        report(name, "agrees on " + changes + " changes");
        return true;
    }

    private boolean mixed(Format format, int seed) throws IOException, InterruptedException {
        String name = format.version() + "-" + format.order() + "-" + format.blockSize();
        Path logs = Folders.emptied(Folders.work().resolve("cross-check").resolve(name));
        DatabaseBuilder builder = Database.builder(logs)
                .seed(seed)
                .version(format.version())
                .byteOrder(format.order())
                .blockSize(format.blockSize())
                .strands(1 + seed % 4)
                .shapes(shapes.isEmpty() ? mixture(seed) : shapes);
        long count = check(
                name, logs, format.version().atLeast(Version.V12_1) && seed % 4 < 2 ? builder.pdb("PDB1") : builder);
        if (count >= 0) {
            report(name, "agrees on " + count + " changes");
        }
        return count >= 0;
    }

    /**
     * The peer misreads what follows the delete of a short row of a wide table, and undo in three parts, so each run
     * leaves out one cause of each. It hangs when two containers have the same XID open, which long runs come to.
     */
    private static Set<Shape> mixture(int seed) {
        Set<Shape> mixture = EnumSet.copyOf(SUPPORTED);
        mixture.removeAll(
                seed % 2 == 0
                        ? Set.of(Shape.WIDE_ROWS, Shape.SPLIT_VALUES)
                        : Set.of(Shape.TRAILING_NULLS, Shape.MULTI_BLOCK_UNDO));
        mixture.remove(Shape.OTHER_CONTAINERS);
        return mixture;
    }

    /** The number of changes, or -1 after reporting a difference, whose files are then kept. */
    private long check(String name, Path logs, DatabaseBuilder builder) throws IOException, InterruptedException {
        Database database = builder.logBytes(1 << 20).open();
        new Workload(database).run(steps);
        database.close();
        Path work = logs.resolve("peer");
        long count;
        try {
            new Peer(program, Duration.ofSeconds(30)).run(logs, work);
            count = new PeerOutput(logs, work).requireSameAs(database.expected().iterator());
        } catch (IOException | IllegalArgumentException | DateTimeException e) {
            report(
                    name,
                    "differs: "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            return -1;
        }
        Files.delete(Folders.emptied(logs));
        return count;
    }

    private static void report(String name, String outcome) {
        System.out.printf("  %-38s %s%n", name, outcome);
    }
}
