package io.redolent.benchmarks.decode;

import io.redolent.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

public final class Folders {
    private Folders() {}

    /** The folder that these commands work in. */
    public static Path work() {
        return Checkout.root().resolve("target/benchmark");
    }

    /** Makes the folder exist and be empty. */
    public static Path emptied(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
        return Files.createDirectories(folder);
    }

    static long size(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.mapToLong(path -> path.toFile().length()).sum();
        }
    }
}
