package io.redolent.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Test logs that others wrote. Their licences keep them beside the checkout, not in it. */
public final class Corpus {
    private Corpus() {}

    /** A folder such as {@code generated/types}. Without the corpus the test is skipped, or in CI it fails. */
    public static Path folder(String name) {
        Path corpus = Checkout.root().resolveSibling("shared").resolve("corpus");
        String missing = "No test logs at " + corpus;
        if (System.getenv("CI") != null) {
            assertTrue(Files.isDirectory(corpus), missing);
        }
        assumeTrue(Files.isDirectory(corpus), missing);
        return corpus.resolve(name);
    }
}
