package io.redolent.cli;

import io.redolent.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The command's archive, unpacked outside the checkout, and a shell that has it on its path. */
record Installed(Path home, Path directory) {
    static Installed in(Path directory) throws IOException, InterruptedException {
        Path home = Files.createDirectory(directory.resolve("the command"));
        Installed installed = new Installed(home, directory);
        installed
                .shell(
                        "tar -xzf \"$1\"/connector/cli/target/redolent-*-command.tar.gz -C \"$2\" --strip-components 1",
                        Checkout.root(),
                        home)
                .results();
        return installed;
    }

    Run shell(String script, Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("bash", "-o", "pipefail", "-c", script, "bash"));
        command.addAll(List.of(Run.texts(arguments)));
        Path out = directory.resolve("out.txt");
        Path err = directory.resolve("err.txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().merge("PATH", home.resolve("bin") + ":", (path, bin) -> bin + path);
        builder.environment().putAll(Map.of("TZ", "UTC", "LC_ALL", "C", "JAVA_HOME", System.getProperty("java.home")));
        Process process = builder.start();
        process.getOutputStream().close();
        return new Run(process.waitFor(), Files.readString(out), Files.readString(err));
    }
}
