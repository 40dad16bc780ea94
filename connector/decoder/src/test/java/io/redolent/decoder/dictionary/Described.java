package io.redolent.decoder.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tables and changes as short strings to compare. */
final class Described {
    private Described() {}

    static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** As in "ID@1". */
    static List<String> places(Table table) {
        return table.columns().stream()
                .map(c -> c.name() + "@" + c.segmentColumn())
                .toList();
    }

    /** As in "ALTER APP.T". */
    static List<String> events(List<SchemaChange> changes) {
        return changes.stream()
                .map(change -> change.kind() + " " + change.table())
                .toList();
    }

    static String exported(Dictionary dictionary) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            DictionaryFiles.export(dictionary, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(UTF_8);
    }

    /** The catalog rows alone, in no order. */
    static Set<String> rows(Dictionary dictionary) {
        return exported(dictionary)
                .lines()
                .filter(line -> line.matches("\\w+\\$\\|.*"))
                .collect(Collectors.toSet());
    }
}
