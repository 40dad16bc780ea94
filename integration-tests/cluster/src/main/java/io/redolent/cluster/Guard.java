package io.redolent.cluster;

import java.lang.ProcessBuilder.Redirect;

/** Ends a server if this JVM dies without running its shutdown hooks, as under SIGKILL. */
final class Guard {
    private final Process shell;

    Guard(long pid, String signal) {
        // The read returns when the pipe from this JVM closes.
        String script = "read line; kill -s " + signal + " " + pid;
        shell = Wait.unchecked(
                "start a shell",
                () -> new ProcessBuilder("sh", "-c", script)
                        .redirectOutput(Redirect.DISCARD)
                        .redirectError(Redirect.DISCARD)
                        .start());
    }

    /** Call once the server has ended, since its process id may be given out again. */
    void release() {
        shell.toHandle().destroyForcibly();
    }
}
