package io.redolent.cli;

import io.redolent.cli.input.DictionaryAsOf;
import io.redolent.cli.input.DictionaryOptions;
import io.redolent.cli.input.LogOptions;
import io.redolent.cli.input.NamePattern;
import io.redolent.cli.input.OpenLogs;
import io.redolent.cli.report.TableHistories;
import io.redolent.cli.report.TableReport;
import io.redolent.cli.terminal.CommandException;
import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.TextTable;
import io.redolent.cli.terminal.UsageException;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.DictionaryFiles;
import io.redolent.decoder.stream.Dictionaries;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "dictionary",
        description = "List the dictionaries in the logs, show tables with their DDL, or export.",
        synopsisSubcommandLabel = "ACTION",
        commandListHeading = "%nActions:%n",
        footer = {
            "  redolent dictionary list /arch",
            "  redolent dictionary show --table APP.ORDERS --as-of 2267708 /arch",
            "  redolent dictionary export /arch > shop.dictionary"
        })
final class DictionaryCommand extends Subcommand {
    private DictionaryCommand(Terminal terminal) {
        super(terminal);
    }

    static CommandLine withActions(Terminal terminal) {
        return new CommandLine(new DictionaryCommand(terminal))
                .addSubcommand(new ListAction(terminal))
                .addSubcommand(new ShowAction(terminal))
                .addSubcommand(new ExportAction(terminal));
    }

    @Override
    public Integer call() {
        throw new UsageException("Name an action: list, show or export");
    }

    @Command(
            name = "list",
            description = "List the extracts and Oracle's builds that the logs hold.",
            footer = "  redolent dictionary list /arch")
    static final class ListAction extends Subcommand {
        @Mixin
        LogOptions logOptions = new LogOptions();

        ListAction(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            List<Dictionaries.Found> found;
            try (OpenLogs open = OpenLogs.open(logOptions)) {
                found = Dictionaries.list(open.logs());
            }
            if (found.isEmpty()) {
                terminal.note("The logs hold no dictionary. " + DictionaryOptions.HOW_TO_GET_ONE);
                return Redolent.OK;
            }
            TextTable list = new TextTable("Kind", ">SCN", ">Needs logs from SCN", "Container");
            for (Dictionaries.Found one : found) {
                String unnamed = one.containerId() == 0 ? "" : "id " + one.containerId();
                list.add(
                        one.kind().name().toLowerCase(Locale.ROOT),
                        one.scn(),
                        one.readFrom(),
                        Objects.toString(one.containerName(), unnamed));
            }
            list.print(terminal.out());
            return Redolent.OK;
        }
    }

    @Command(
            name = "show",
            description = "List the tables, or show some with their columns, keys and DDL history.",
            footer = "  redolent dictionary show --table APP.ORDERS --as-of 2267708 /arch")
    static final class ShowAction extends Subcommand {
        @Option(
                names = {"-t", "--table"},
                paramLabel = "TABLE",
                split = NamePattern.COMMA,
                splitSynopsisLabel = ",",
                description = "Show the tables that have or had these names, such as APP.ORDERS or 'APP.*'.")
        List<NamePattern> names = new ArrayList<>();

        @Option(
                names = "--time-zone",
                paramLabel = "ZONE",
                description = "The zone of times that are shown. Default: this machine's.")
        ZoneId zone = ZoneId.systemDefault();

        @Mixin
        DictionaryAsOf source = new DictionaryAsOf();

        ShowAction(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            if (names.isEmpty()) {
                TableReport.printList(
                        source.load(terminal), table -> !table.problems().isEmpty(), terminal.out());
                return Redolent.OK;
            }
            Gaps gaps = new Gaps(terminal);
            TableHistories histories = new TableHistories();
            Dictionary dictionary = source.loadWithHistory(histories::add, gaps::report, zone, terminal);
            histories.print(dictionary, names, zone, terminal.out());
            for (NamePattern name : names) {
                if (!name.hasMatched()) {
                    throw new CommandException(
                            "--table " + name + " matches no table up to SCN " + dictionary.validAt());
                }
            }
            return gaps.exitStatus();
        }
    }

    @Command(
            name = "export",
            description = "Print the dictionary as a file for --dictionary and the connector's dictionary.file.",
            footer = "  redolent dictionary export /arch > shop.dictionary")
    static final class ExportAction extends Subcommand {
        @Mixin
        DictionaryAsOf source = new DictionaryAsOf();

        ExportAction(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            Dictionary dictionary = source.load(terminal);
            try {
                DictionaryFiles.export(dictionary, new OutputStream() {
                    @Override
                    public void write(int b) {
                        write(new byte[] {(byte) b}, 0, 1);
                    }

                    @Override
                    public void write(byte[] bytes, int offset, int length) {
                        terminal.out().buffer().append(bytes, offset, length);
                        terminal.out().flushIfFull();
                    }
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            terminal.note("Exported as of SCN " + dictionary.validAt() + ". Keep the logs from SCN "
                    + dictionary.readFrom() + ".");
            return Redolent.OK;
        }
    }
}
