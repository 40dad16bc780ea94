package io.redolent.testing;

import java.nio.file.Path;
import java.util.Objects;

/** The checkout that a test runs in. */
public final class Checkout {
    private Checkout() {}

    public static Path root() {
        String root = System.getProperty("redolent.root");
        return Path.of(Objects.requireNonNull(root, "Set the system property redolent.root to the checkout"));
    }
}
