package io.redolent.cli;

import io.redolent.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What all subcommands share. Each returns its exit status. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExamples:%n", optionListHeading = "%n")
abstract class Subcommand implements Callable<Integer> {
    final Terminal terminal;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    Subcommand(Terminal terminal) {
        this.terminal = terminal;
    }
}
