package io.redolent.cli;

import io.redolent.cli.dump.RecordDump;
import io.redolent.cli.input.LogOptions;
import io.redolent.cli.input.OpenLogs;
import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.UsageException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.log.RecordReader;
import io.redolent.decoder.log.RedoLogs;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "dump",
        description = "Print redo records as ALTER SYSTEM DUMP LOGFILE does. Needs no dictionary.",
        footer = "  redolent dump --scn-min 0x229a3b --scn-max 0x229a3c /arch")
final class DumpCommand extends Subcommand {
    @Option(names = "--scn-min", paramLabel = "SCN", description = "Records at or after this SCN.")
    Scn min = new Scn(0);

    @Option(names = "--scn-max", paramLabel = "SCN", description = "Records at or before this SCN.")
    Scn max = new Scn(Long.MAX_VALUE - 1);

    @Option(
            names = "--skip-corruption",
            description = "Go on after bad blocks and missing logs. Reports what was skipped, and exits with 3.")
    boolean skipCorruption;

    @Mixin
    LogOptions logOptions = new LogOptions();

    DumpCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        if (max.compareTo(min) < 0) {
            throw new UsageException("--scn-max " + max + " is before --scn-min " + min);
        }
        Gaps gaps = new Gaps(terminal);
        try (OpenLogs open = OpenLogs.open(logOptions, false, skipCorruption ? gaps::skipped : null)) {
            RedoLogs logs = open.logs();
            Scn first = Objects.requireNonNullElse(logs.firstScn(), min);
            dump(logs.readFrom(first.compareTo(min) > 0 ? first : min, null));
        }
        return gaps.exitStatus();
    }

    private void dump(RecordReader records) {
        RecordDump dump = new RecordDump(terminal.out().buffer());
        Supplier<String> progress = () -> OpenLogs.progress(records.status());
        while (records.completeScn() <= max.value() && records.next()) {
            long scn = records.record().scn();
            if (scn >= min.value() && scn <= max.value()) {
                dump.append(records.record());
                terminal.out().flushIfFull();
            }
            terminal.progress(progress);
        }
        terminal.out().line("END OF REDO DUMP");
        OpenLogs.noteHeldBack(records.status(), terminal);
    }
}
