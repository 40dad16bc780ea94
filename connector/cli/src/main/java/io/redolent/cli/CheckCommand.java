package io.redolent.cli;

import io.redolent.cli.check.Checkup;
import io.redolent.cli.check.ConnectorJson;
import io.redolent.cli.input.DictionaryOptions;
import io.redolent.cli.input.LogOptions;
import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.UsageException;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = {
            "Tell whether the connector would work on these logs, and how to fix what would stop it.",
            "A PATH that ends in .json is the connector's config. Other paths and options take the place of its"
                    + " settings. With no config, the connector's defaults apply."
        },
        footer = {
            "  redolent check /arch",
            "  redolent check connector.json",
            "  redolent check connector.json /copy/of/arch"
        })
final class CheckCommand extends Subcommand {
    @Mixin
    DictionaryOptions dictionaries = new DictionaryOptions();

    @Mixin
    LogOptions logOptions = new LogOptions();

    CheckCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        Path config = logOptions.takeJsonFile();
        if (config == null && !logOptions.namesLogs()) {
            throw new UsageException("Name a connector's JSON file, the redo logs, or both");
        }
        Map<String, String> settings = config == null ? ConnectorJson.defaults() : ConnectorJson.read(config);
        dictionaries.override(settings);
        logOptions.override(settings);
        return new Checkup(terminal).run(settings) ? Redolent.OK : Redolent.FAILED;
    }
}
