package io.redolent.decoder.log;

import io.redolent.decoder.RedoException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Turns the places that users name into paths. */
public final class LogPaths {
    private LogPaths() {}

    public static Path local(String text) {
        if (text.startsWith("+")) {
            throw new RedoException(text + " is in ASM, which cannot be read as files. Add an archive destination"
                    + " (LOG_ARCHIVE_DEST_n) on a file system, and name that instead.");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new RedoException("Not a valid path: " + e.getMessage(), e);
        }
    }
}
