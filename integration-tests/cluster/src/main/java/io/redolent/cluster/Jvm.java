package io.redolent.cluster;

import java.util.List;

/** How broker and workers are run. */
public enum Jvm {
    /** Starts fast and takes little, for tests and the demo. */
    LIGHT("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms128m", "-Xmx768m"),
    /** With the collector settings of Kafka's own start scripts, for benchmarks, which should not time the heap's first use. */
    PRODUCTION(
            "-XX:+UseG1GC",
            "-XX:MaxGCPauseMillis=20",
            "-XX:InitiatingHeapOccupancyPercent=35",
            "-Xms2g",
            "-Xmx2g",
            "-XX:+AlwaysPreTouch");

    private final String options;

    Jvm(String... options) {
        this.options = String.join(" ", options);
    }

    List<String> options() {
        return List.of(options.split(" "));
    }
}
