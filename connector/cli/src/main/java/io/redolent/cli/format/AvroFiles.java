package io.redolent.cli.format;

import io.redolent.cli.terminal.CommandException;
import io.redolent.cli.terminal.Output;
import io.redolent.decoder.dictionary.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/**
 * Container files named OWNER.TABLE.VERSION.avro. There may be more than can be open, so records wait in memory, and a
 * file is open only to take a block of them.
 */
final class AvroFiles {
    private record Version(int number, Schema schema, Path file) {}

    private static final class Block {
        final ByteArrayOutputStream records = new ByteArrayOutputStream();
        int count;
    }

    private static final int BLOCK_BYTES = 128 << 10;
    private static final int MOST_WAITING_BYTES = 8 << 20;

    private final Path directory;
    private final Output listing;
    private final Map<String, Version> latest = new HashMap<>();
    private final Map<Path, Block> waiting = new LinkedHashMap<>();
    private final byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
    private long waitingBytes;

    AvroFiles(Path directory, Output listing) {
        this.directory = directory;
        this.listing = listing;
        new SecureRandom().nextBytes(sync);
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
        if (latest.isEmpty()) {
            Files.createDirectories(directory.toAbsolutePath());
        }
        try (DataFileWriter<Object> header = new DataFileWriter<>(new GenericDatumWriter<>())) {
            // The interval sizes a buffer, which this writer never uses.
            header.setSyncInterval(32).create(schema, Files.newOutputStream(file), sync);
        }
        latest.put(name, new Version(number, schema, file));
        listing.line(file.toString());
        return file;
    }

    void append(Path file, byte[] record) throws IOException {
        Block block = waiting.computeIfAbsent(file, unused -> new Block());
        block.records.writeBytes(record);
        block.count++;
        waitingBytes += record.length;
        if (block.records.size() >= BLOCK_BYTES) {
            write(file);
        } else if (waitingBytes >= MOST_WAITING_BYTES) {
            flush();
        }
    }

    void flush() throws IOException {
        while (!waiting.isEmpty()) {
            write(waiting.keySet().iterator().next());
        }
    }

    /** A block is its count, its length, its records and the sync marker. */
    private void write(Path file) throws IOException {
        Block block = Objects.requireNonNull(waiting.remove(file));
        waitingBytes -= block.records.size();
        try (OutputStream stream = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            Encoder out = EncoderFactory.get().binaryEncoder(stream, null);
            out.writeLong(block.count);
            out.writeBytes(block.records.toByteArray());
            out.writeFixed(sync);
            out.flush();
        }
    }

    private static String fileSafe(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8)
                .replace(".", "%2E")
                .replace("*", "%2A");
    }
}
