package io.redolent.cli.terminal;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.Supplier;

/** Where a command writes: results to standard output, and all else to standard error. */
public final class Terminal {
    private static final long PROGRESS_INTERVAL_NANOS = 500_000_000;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Output out;
    private final PrintWriter err;
    private final boolean showsProgress;
    private long lastProgress = System.nanoTime();
    private boolean progressOnScreen;

    public Terminal(Output out, PrintWriter err, boolean showsProgress) {
        this.out = out;
        this.err = err;
        this.showsProgress = showsProgress;
    }

    public Output out() {
        return out;
    }

    public synchronized void note(String message) {
        eraseProgress();
        err.println("redolent: " + message);
        err.flush();
    }

    /** Cheap enough to call for each transaction. A short run shows nothing. */
    public void progress(Supplier<String> line) {
        if (showsProgress && System.nanoTime() - lastProgress >= PROGRESS_INTERVAL_NANOS) {
            lastProgress = System.nanoTime();
            showProgress(line.get());
        }
    }

    /** At once, for a step that cannot tell how far it is. */
    public synchronized void showProgress(String line) {
        if (showsProgress) {
            err.print(ERASE_LINE + line);
            err.flush();
            progressOnScreen = true;
        }
    }

    public synchronized void eraseProgress() {
        if (progressOnScreen) {
            err.print(ERASE_LINE);
            err.flush();
            progressOnScreen = false;
        }
    }

    /** Such as "1 change" or "2 changes". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** A size as people read it, such as 1.5 MB. */
    public static String size(long bytes) {
        int unit = Math.min(4, (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %cB", bytes / Math.pow(1024, unit), " KMGT".charAt(unit));
    }

    /** Text from the database with its control characters spelled out, so that it cannot end a line or a comment. */
    public static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            safe.append(isControl(c) ? String.format("\\u%04x", (int) c) : c);
        }
        return safe.toString();
    }

    /** Unicode's line and paragraph separators count too. */
    public static boolean isControl(int c) {
        return Character.isISOControl(c) || c == 0x2028 || c == 0x2029;
    }
}
