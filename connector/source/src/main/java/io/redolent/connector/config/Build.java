package io.redolent.connector.config;

import io.debezium.util.IoUtil;

/** Facts that the build fills in. */
public final class Build {
    public static final String VERSION = IoUtil.loadProperties(Build.class, "io/redolent/connector/build.properties")
            .getProperty("version", "unknown");

    private Build() {}
}
