package io.redolent.cli.input;

import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.UsageException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.log.RedoLogs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** For the commands that can also work with no dictionary. */
public final class OptionalDictionary extends DictionaryOptions {
    @Option(names = "--no-dictionary", description = "Look for no dictionary: show every object, by number.")
    boolean none;

    /** Locates the range, and gives the dictionary for its start. */
    public Dictionary open(RedoLogs logs, RangeOptions range, boolean isNeeded, Terminal terminal) {
        range.locate(logs, terminal);
        Dictionary dictionary = choose(logs, range.firstScn(), isNeeded, terminal);
        range.noteStart(logs, dictionary, file == null, terminal);
        return dictionary;
    }

    private Dictionary choose(RedoLogs logs, @Nullable Scn start, boolean isNeeded, Terminal terminal) {
        if (isNeeded || file != null || pdb != null) {
            if (none) {
                throw new UsageException("--no-dictionary cannot go with --dictionary, --pdb or Avro");
            }
            return require(logs, start, terminal);
        }
        Dictionary dictionary = none ? Dictionary.absent() : find(logs, start, terminal);
        if (dictionary == null) {
            terminal.note("The logs hold no dictionary, so tables and columns are shown by number. " + HOW_TO_GET_ONE);
            return Dictionary.absent();
        }
        return dictionary;
    }
}
