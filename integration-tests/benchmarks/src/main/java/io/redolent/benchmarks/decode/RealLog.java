package io.redolent.benchmarks.decode;

import io.redolent.testing.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Option;

/** The option that names the logs which Oracle wrote, and the command that reads them. */
final class RealLog {
    static final Duration LIMIT = Duration.ofMinutes(10);

    @Option(names = "--logs", paramLabel = "FOLDER", description = "Holds redo/, dictionary.json and expected.jsonl.")
    private Path folder = Checkout.root().resolveSibling("shared/corpus/real/23ai-insert");

    Path folder() {
        return folder.toAbsolutePath();
    }

    /** Runs bin/redolent with these arguments on the logs. */
    Run run(Path output, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Run.redolent()));
        command.addAll(List.of(arguments));
        command.add(folder().resolve("redo").toString());
        return Run.of(command, Objects.requireNonNull(output.getParent()), output, LIMIT);
    }
}
