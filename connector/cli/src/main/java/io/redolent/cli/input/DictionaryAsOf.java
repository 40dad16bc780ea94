package io.redolent.cli.input;

import io.redolent.cli.terminal.CommandException;
import io.redolent.cli.terminal.Terminal;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.TableSelection;
import io.redolent.decoder.log.RedoLogs;
import io.redolent.decoder.stream.Commit;
import io.redolent.decoder.stream.Start;
import io.redolent.decoder.stream.StreamSettings;
import io.redolent.decoder.stream.StreamStatus;
import java.time.ZoneId;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A dictionary with the DDL of the logs applied, up to an SCN or to their end. */
public final class DictionaryAsOf {
    private static final Scn NEVER = new Scn(Long.MAX_VALUE - 1);

    @Option(
            names = "--as-of",
            paramLabel = "SCN",
            description = "With the DDL up to this SCN. Default: all in the logs.")
    @Nullable
    Scn asOf;

    @Mixin
    DictionaryOptions dictionaries = new DictionaryOptions();

    @Mixin
    LogOptions logOptions = new LogOptions();

    /** Starts from the latest dictionary that will do, and keeps no rows. */
    public Dictionary load(Terminal terminal) {
        return load(Objects.requireNonNullElse(asOf, NEVER), terminal, (logs, dictionary) -> {
            dictionary.select((owner, table) -> false);
            follow(logs, dictionary, StreamSettings.from(new Start.AtScn(NEVER)), commit -> {}, terminal);
            dictionary.select(TableSelection.ALL);
        });
    }

    /** Starts from the first dictionary, and passes on each commit since. */
    public Dictionary loadWithHistory(Consumer<Commit> commits, Consumer<String> gaps, ZoneId zone, Terminal terminal) {
        StreamSettings settings =
                StreamSettings.from(new Start.Earliest()).withGapListener(gaps).withHostZone(zone);
        return load(null, terminal, (logs, dictionary) -> follow(logs, dictionary, settings, commits, terminal));
    }

    private Dictionary load(@Nullable Scn near, Terminal terminal, BiConsumer<RedoLogs, Dictionary> follower) {
        Dictionary alone = logOptions.namesLogs() || asOf != null ? null : dictionaries.fromFile();
        if (alone != null) {
            return alone;
        }
        try (OpenLogs open = OpenLogs.open(logOptions)) {
            Dictionary dictionary = dictionaries.require(open.logs(), near, terminal);
            if (asOf != null && asOf.compareTo(dictionary.validAt()) < 0) {
                throw new CommandException("--as-of " + asOf + " is before the dictionary, which is of SCN "
                        + dictionary.validAt() + ". Give an earlier one");
            }
            follower.accept(open.logs(), dictionary);
            return dictionary;
        }
    }

    private void follow(
            RedoLogs logs, Dictionary dictionary, StreamSettings settings, Consumer<Commit> each, Terminal terminal) {
        StreamStatus end;
        try (Commits commits = new Commits(logs, dictionary, settings.withEndScn(asOf), terminal, () -> {})) {
            for (Commit commit = commits.next(); commit != null; commit = commits.next()) {
                each.accept(commit);
            }
            end = commits.status();
        }
        long known = Math.max(end.completeScn() - 1, dictionary.validAt().value());
        if (asOf != null && asOf.value() > known) {
            throw new CommandException("--as-of " + asOf + " is after the logs, which end at SCN " + known);
        }
        long reached = asOf == null ? known : asOf.value();
        if (reached > dictionary.validAt().value()) {
            Scn open = end.oldestOpenScn();
            dictionary.advanceTo(
                    new Scn(reached), new Scn(Math.min(reached + 1, open == null ? Long.MAX_VALUE : open.value())));
        }
    }
}
