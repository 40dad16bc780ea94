package io.redolent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Change;
import io.redolent.simulator.Database;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command, in this process. */
record Run(int status, String out, String err) {
    static Run of(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        int status = Redolent.run(texts(arguments), Channels.newChannel(out), new PrintWriter(err), false);
        return new Run(status, out.toString(UTF_8), err.toString());
    }

    /** On a folder with {@code redo} and {@code dictionary.json}, as the corpus and the simulator have them. */
    static Run on(Path folder, Object... arguments) {
        Stream<Object> input = Stream.of("--dictionary", folder.resolve("dictionary.json"), folder.resolve("redo"));
        return of(Stream.concat(Arrays.stream(arguments), input).toArray());
    }

    static Run on(Database database, Object... arguments) {
        return on(database.redoDirectory().getParent(), arguments);
    }

    static String[] texts(Object... arguments) {
        return Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    }

    /** The output of a run that must have succeeded. */
    String results() {
        assertThat(status).as(err).isZero();
        return out;
    }

    List<String> statements() {
        return results().lines().filter(line -> !line.startsWith("--")).toList();
    }

    List<Change> changes() {
        results();
        return changesSoFar();
    }

    List<Change> changesSoFar() {
        return out.lines().map(Change::fromJson).toList();
    }

    /** The message of a run that must have ended with this status. */
    String refusal(int expectedStatus) {
        assertThat(status).as(err).isEqualTo(expectedStatus);
        assertThat(err).startsWith("redolent: ").doesNotContain("\tat ");
        return err;
    }
}
