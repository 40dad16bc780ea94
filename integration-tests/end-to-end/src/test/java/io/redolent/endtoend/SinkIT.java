package io.redolent.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.cluster.ClusterException;
import io.redolent.cluster.ConnectClient;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.Wait;
import io.redolent.simulator.Database;
import io.redolent.simulator.Logging;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Simulated redo goes through a worker, a BACKWARD registry and the stock JDBC sink, as the examples set them up. The
 * test runs whatever statements a stopped sink prints. Each target must end equal to the simulator's model.
 */
class SinkIT {
    private static final int STEPS = 250;

    private final ConnectClient connect = SharedCluster.worker().rest();
    private final List<String> connectors = new ArrayList<>();

    @AfterEach
    void deleteConnectors() {
        connectors.forEach(connect::delete);
    }

    /** Whole ranges of values need times as text, since 64 bits of nanoseconds end in 2262. */
    @ParameterizedTest
    @EnumSource(Targets.class)
    void withAllColumnsLoggedTheTargetEqualsTheSource(Targets kind) {
        Set<Shape> shapes = Set.of(Shape.NOISE, Shape.ROLLBACK, Shape.KEY_UPDATES, Shape.NO_PRIMARY_KEY, Shape.SCALAR_TYPES,
                Shape.RARE_TYPES, Shape.EXTREME_VALUES, Shape.TRAILING_NULLS);

        replicate(kind, Logging.ALL, shapes, "isostring");
    }

    /** With no connection to reselect from, a row that lacks columns cannot change its key, so random rows keep theirs. */
    @ParameterizedTest
    @EnumSource(Targets.class)
    @Tag("fault-19")
    @Tag("fault-37")
    void withOnlyKeysLoggedTheTargetEqualsTheSource(Targets kind) {
        Set<Shape> shapes = Set.of(Shape.NOISE, Shape.ROLLBACK, Shape.KEY_LOGGING, Shape.SCALAR_TYPES, Shape.SPLIT_VALUES,
                Shape.BASIC_FILE_LOBS, Shape.SECURE_FILE_LOBS, Shape.LOB_BACKED_TYPES, Shape.TRAILING_NULLS);

        replicate(kind, Logging.KEY, shapes, "adaptive");
    }

    private void replicate(Targets kind, Logging logging, Set<Shape> shapes, String timeMode) {
        String name = (kind + "" + logging).toLowerCase(Locale.ROOT);
        var target = kind.create(name);
        Database source = Database.builder(SharedCluster.cluster().scratch(name)).seed(6).shapes(shapes).open();
        Workload workload = new Workload(source);
        Ledger ledger = new Ledger(source, logging);
        ledger.changeRows();
        workload.run(STEPS).commitAll();
        source.switchLog();

        post(Source.logFiles(name, source.redoDirectory())
                .with("dictionary.file", source.dictionaryFile())
                .with("partial.rows", "mark")
                .with("time.precision.mode", timeMode));
        post(kind.sinkInto(target).named(name + "-sink").with("topics.regex", name + "\\.[^.]+\\.[^.]+"));
        converge(name, source, target);

        // The sink meets the DDL with nothing in memory from before.
        connect.stop(name + "-sink");
        ledger.changeColumns();
        workload.run(STEPS).commitAll();
        source.close();
        connect.resume(name + "-sink");

        assertThat(converge(name, source, target))
                .anyMatch(sql -> sql.contains("RENAME COLUMN"))
                .anyMatch(sql -> sql.contains("DROP COLUMN"))
                .noneMatch(sql -> sql.contains("DROP TABLE"));
    }

    private void post(ConnectorConfig config) {
        connect.create(config);
        connectors.add(config.name());
    }

    /** Gives the statements that it had to run. */
    private List<String> converge(String name, Database source, io.redolent.cluster.Database target) {
        List<String> applied = new ArrayList<>();
        List<String> differences = new ArrayList<>();
        try {
            Wait.until("the target equals the source", () -> {
                connect.requireHealthy(name);
                connect.failure(name + "-sink").ifPresent(failure -> {
                    List<String> statements = Targets.printedStatements(failure);
                    assertThat(statements).as(failure).isNotEmpty().doesNotContainAnyElementsOf(applied.isEmpty() ? List.of("") : applied);
                    statements.forEach(target::execute);
                    applied.addAll(statements);
                    connect.restart(name + "-sink");
                });
                differences.clear();
                source.tables().stream()
                        .flatMap(table -> new TargetRows(table, target, name).difference().stream())
                        .findFirst()
                        .ifPresent(differences::add);
                return differences.isEmpty();
            });
        } catch (ClusterException e) {
            throw new AssertionError("After " + applied + ": " + differences, e);
        }
        return applied;
    }
}
