package io.redolent.cli.format;

import io.redolent.cli.terminal.CommandException;
import io.redolent.cli.terminal.Output;
import io.redolent.decoder.dictionary.Table;
import java.io.Closeable;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Container files named OWNER.TABLE.VERSION.avro. Only those used last stay open. */
final class AvroFiles implements Closeable {
    record Version(int number, Schema schema, Path file) {}

    private static final int MOST_OPEN = 200;

    private final Path directory;
    private final Output listing;
    private final Map<String, Version> latest = new HashMap<>();
    private final Map<Path, DataFileWriter<Object>> open = new LinkedHashMap<>(16, 0.75f, true);

    AvroFiles(Path directory, Output listing) {
        this.directory = directory;
        this.listing = listing;
    }

    /** Creates a file, and prints its name, unless the table's last one has this schema. */
    Path fileOf(Table table, Schema schema) throws IOException {
        String name = fileSafe(table.owner()) + "." + fileSafe(table.name());
        Version last = latest.get(name);
        if (last != null && last.schema.equals(schema)) {
            return last.file;
        }
        int number = last == null ? 1 : last.number + 1;
        Path file = directory.resolve(name + "." + number + ".avro");
        if (Files.exists(file)) {
            throw new CommandException(file + " already exists. Remove it, or give another --output directory");
        }
        Files.createDirectories(directory.toAbsolutePath());
        keep(file, newWriter().create(schema, file.toFile()));
        latest.put(name, new Version(number, schema, file));
        listing.line(file.toString());
        return file;
    }

    DataFileWriter<Object> writerOf(Path file) throws IOException {
        DataFileWriter<Object> writer = open.get(file);
        return writer != null ? writer : keep(file, newWriter().appendTo(file.toFile()));
    }

    void flush() throws IOException {
        for (DataFileWriter<Object> writer : open.values()) {
            writer.flush();
        }
    }

    @Override
    public void close() throws IOException {
        for (DataFileWriter<Object> writer : open.values()) {
            writer.close();
        }
    }

    private DataFileWriter<Object> keep(Path file, DataFileWriter<Object> writer) throws IOException {
        if (open.size() == MOST_OPEN) {
            Iterator<DataFileWriter<Object>> eldest = open.values().iterator();
            eldest.next().close();
            eldest.remove();
        }
        open.put(file, writer);
        return writer;
    }

    private static DataFileWriter<Object> newWriter() {
        return new DataFileWriter<>(new GenericDatumWriter<>());
    }

    private static String fileSafe(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8)
                .replace(".", "%2E")
                .replace("*", "%2A");
    }
}
