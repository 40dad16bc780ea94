package io.redolent.benchmarks.corners;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;

/** A way to read redo: the connector's task, or a form of the command. */
enum Reader {
    TASK,
    JSON,
    SQL,
    UNDO,
    AVRO,
    DUMP,
    STATS;

    private static final Pattern STATEMENT = Pattern.compile("^ *(insert into|update|delete from) \"");
    private static final Pattern ROW_VECTOR = Pattern.compile(" OBJ:(\\d+) .* OP:11\\.[235] ");

    /** The command's arguments, up to the logs. */
    List<String> arguments(Path dictionary) {
        String known = "--dictionary=" + dictionary;
        return switch (this) {
            case JSON, SQL, AVRO -> List.of("mine", known, "--format=" + name());
            case UNDO -> List.of("mine", known, "--undo");
            case DUMP -> List.of("dump");
            case STATS -> List.of("stats", known);
            case TASK -> throw new IllegalStateException("The task takes settings");
        };
    }

    /** Counts the row changes in what was printed. */
    long rowsIn(Path output) throws IOException {
        try (Stream<String> lines = Files.lines(output, StandardCharsets.ISO_8859_1)) {
            return switch (this) {
                case JSON -> lines.count();
                case SQL, UNDO ->
                    lines.filter(line -> STATEMENT.matcher(line).lookingAt()).count();
                case DUMP -> rowVectorsIn(lines);
                case AVRO -> recordsIn(lines.map(output::resolveSibling).toList());
                case STATS, TASK ->
                    Long.parseLong(lines.findFirst().orElseThrow().split(" ", 2)[0]);
            };
        }
    }

    /** A dump shows every object's. Those that count are the busiest one's, and the one row of the last table. */
    private static long rowVectorsIn(Stream<String> lines) {
        Map<String, Long> byObject = lines.filter(line -> line.startsWith("CHANGE #"))
                .map(ROW_VECTOR::matcher)
                .filter(Matcher::find)
                .collect(Collectors.groupingBy(vector -> vector.group(1), Collectors.counting()));
        return Collections.max(byObject.values()) + 1;
    }

    private static long recordsIn(List<Path> files) throws IOException {
        long records = 0;
        for (Path file : files) {
            try (DataFileStream<Object> blocks =
                    new DataFileStream<>(Files.newInputStream(file), new GenericDatumReader<>())) {
                while (blocks.hasNext()) {
                    records += blocks.getBlockCount();
                    blocks.nextBlock();
                }
            }
        }
        return records;
    }
}
