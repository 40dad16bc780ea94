package io.redolent.endtoend;

import io.redolent.cluster.Database;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.ConnectException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs scripted events through the transform and the stock sink into each real database. After each stop all records
 * come again from the start, which is the worst that a restart can do.
 */
@ParameterizedClass
@EnumSource(Targets.class)
abstract class SinkCases {
    private static final AtomicInteger DATABASES = new AtomicInteger();

    static Database target;
    static SinkDriver sink;

    @Parameter
    Targets kind;

    @BeforeParameterizedClassInvocation
    static void start(Targets kind) throws Exception {
        target = kind.create("traps" + DATABASES.incrementAndGet());
        sink = new SinkDriver(kind.sinkInto(target));
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (sink != null) {
            sink.close();
            sink = null;
        }
    }

    @BeforeEach
    void useTheExamplesSettings() {
        sink.resetTransform();
    }

    /** Runs what each stop prints, until the records pass. */
    static List<String> follow(Events t) {
        List<String> applied = new ArrayList<>();
        while (true) {
            try {
                sink.put(t.records);
                return applied;
            } catch (ConnectException e) {
                List<String> statements = Targets.printedStatements(e.getMessage());
                if (statements.isEmpty() || applied.containsAll(statements)) {
                    throw e;
                }
                statements.forEach(target::execute);
                applied.addAll(statements);
            }
        }
    }

    static List<String> rows(String table) {
        return target.query("SELECT * FROM " + table).stream()
                .map(row -> row.entrySet().stream()
                        .filter(column -> !column.getKey().startsWith("__"))
                        .map(column -> column.getKey().toLowerCase(Locale.ROOT) + "="
                                + (column.getValue() instanceof BigDecimal number
                                        ? number.stripTrailingZeros().toPlainString()
                                        : column.getValue()))
                        .collect(Collectors.joining(" ")))
                .sorted()
                .toList();
    }

    static Schema decimal(int precision, int scale) {
        return Decimal.builder(scale)
                .parameter("connect.decimal.precision", "" + precision)
                .optional()
                .build();
    }
}
