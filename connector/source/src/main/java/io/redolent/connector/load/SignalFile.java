package io.redolent.connector.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.connect.errors.ConnectException;

/** A file with one signal a line. Debezium's channel empties it as it reads, so that a kill would lose them. */
final class SignalFile {
    private final Path path;
    private String taken = "";

    SignalFile(Path path) {
        this.path = path;
    }

    /** The lines that were added since the last call, or all if the file was written anew. */
    List<String> newLines() {
        String text = text();
        String added = text.startsWith(taken) ? text.substring(taken.length()) : text;
        taken = text;
        return added.replace("\uFEFF", "")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    boolean holdsTakenLines() {
        return !taken.isEmpty();
    }

    /** Leaves a file that has changed since it was read: its new lines must be stored first. */
    void empty() {
        try {
            if (text().equals(taken)) {
                Files.write(path, new byte[0]);
                taken = "";
            }
        } catch (IOException e) {
            throw new ConnectException("The signal file " + path + " cannot be emptied: " + e, e);
        }
    }

    private String text() {
        try {
            return Files.isRegularFile(path) ? new String(Files.readAllBytes(path), UTF_8) : "";
        } catch (IOException e) {
            throw new ConnectException("The signal file " + path + " cannot be read: " + e, e);
        }
    }
}
