package io.redolent.converters;

import java.util.Objects;

/** The version that a worker lists beside each plugin. */
public final class Release {
    private Release() {}

    public static String version() {
        return Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unknown");
    }
}
