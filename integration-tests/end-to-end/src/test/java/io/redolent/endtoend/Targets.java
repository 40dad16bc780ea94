package io.redolent.endtoend;

import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.Database;
import java.util.List;
import java.util.Locale;

/** The two kinds of target database, each with its example sink. */
enum Targets {
    POSTGRESQL,
    MARIADB;

    Database create(String name) {
        return this == POSTGRESQL
                ? SharedCluster.cluster().postgres().createDatabase(name)
                : SharedCluster.mariaDb().createDatabase(name);
    }

    ConnectorConfig sinkInto(Database database) {
        return database.asTargetOf(SharedCluster.example("sink-" + name().toLowerCase(Locale.ROOT) + ".json"));
    }

    /** The statements that a stopped sink asks for, as a user would copy them. */
    static List<String> printedStatements(String failure) {
        return failure.lines()
                .filter(line -> line.matches("(ALTER|UPDATE|DROP) .*;"))
                .distinct()
                .toList();
    }
}
