package io.redolent.cli;

import io.redolent.cli.terminal.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a script that completes commands and options in bash and zsh.",
        footer = "  source <(redolent completion)")
final class CompletionCommand extends Subcommand {
    CompletionCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        terminal.out().line(AutoComplete.bash("redolent", Redolent.commandLine(new String[0], terminal)));
        return Redolent.OK;
    }
}
