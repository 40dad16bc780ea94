package io.redolent.decoder.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;

/**
 * A whole dictionary as text, which is what an extract and an export both are. It arrives in pieces of any size.
 *
 * <pre>
 * REDOLENT-DICTIONARY|1
 * ...                      the lines of {@link DictionaryTextReader}
 * END|lines|checksum       the number and the SHA-1 of all lines above, each with its line feed
 * </pre>
 */
final class SealedText {
    static final String MAGIC = "REDOLENT-DICTIONARY|";
    private static final String VERSION = "1";
    private static final String END = "END|";
    private static final int MAX_LINE = 100_000;

    private final Catalog catalog = new Catalog();
    private final DictionaryTextReader reader = new DictionaryTextReader(catalog);
    private final Seal seal = new Seal();
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private boolean ended;

    static void write(DatabaseFacts facts, Catalog catalog, OutputStream out) throws IOException {
        Seal seal = new Seal();
        Consumer<String> lines = line -> {
            try {
                out.write(seal.add(line));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        lines.accept(MAGIC + VERSION);
        DictionaryTextWriter writer = new DictionaryTextWriter(lines);
        writer.facts(facts);
        for (long entry : catalog.entries()) {
            writer.rows(catalog.entry(entry));
        }
        out.write((seal.trailer() + "\n").getBytes(UTF_8));
    }

    void add(byte[] bytes, int offset, int length) {
        int start = offset;
        for (int at = offset; at < offset + length; at++) {
            if (bytes[at] == '\n') {
                line.write(bytes, start, at - start);
                start = at + 1;
                endLine();
            }
        }
        line.write(bytes, start, offset + length - start);
        if (line.size() > MAX_LINE) {
            throw new RedoException("line " + (seal.lines + 1) + " is too long");
        }
    }

    boolean isAtOrBefore(Scn scn) {
        return reader.isAtOrBefore(scn);
    }

    Dictionary finish() {
        endLine();
        if (!ended) {
            throw new RedoException("it is cut short: the checksum trailer is missing");
        }
        return new Dictionary(reader.facts(), catalog);
    }

    private void endLine() {
        // A file may have passed through Windows.
        String text = line.toString(UTF_8).stripTrailing();
        line.reset();
        if (text.isEmpty()) {
            return;
        }
        if (ended) {
            throw new RedoException("something follows its checksum trailer");
        }
        if (seal.lines > 0 && text.startsWith(END)) {
            if (!text.equalsIgnoreCase(seal.trailer())) {
                throw new RedoException("its checksum does not match its content");
            }
            ended = true;
            return;
        }
        read(text);
        seal.add(text);
    }

    private void read(String text) {
        if (seal.lines == 0) {
            if (!text.equals(MAGIC + VERSION)) {
                throw new RedoException(
                        text.startsWith(MAGIC)
                                ? "its format is not version " + VERSION + ", so it needs a newer Redolent"
                                : "it does not start with " + MAGIC + VERSION);
            }
            return;
        }
        try {
            reader.read(text);
        } catch (IllegalArgumentException e) {
            throw new RedoException("line " + (seal.lines + 1) + " is malformed", e);
        }
    }

    /** SHA-1 is the strongest hash that Oracle 11.2 offers. It guards against damage, not against forgery. */
    private static final class Seal {
        private final MessageDigest digest;
        private long lines;

        Seal() {
            try {
                digest = MessageDigest.getInstance("SHA-1");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }

        byte[] add(String line) {
            byte[] bytes = (line + "\n").getBytes(UTF_8);
            digest.update(bytes);
            lines++;
            return bytes;
        }

        String trailer() {
            return END + lines + "|" + HexFormat.of().withUpperCase().formatHex(digest.digest());
        }
    }
}
