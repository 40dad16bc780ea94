package io.redolent.cli.input;

import io.redolent.cli.terminal.CommandException;
import io.redolent.cli.terminal.Terminal;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.DictionaryFiles;
import io.redolent.decoder.log.RedoLogs;
import io.redolent.decoder.stream.Dictionaries;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the dictionary comes from. */
public class DictionaryOptions {
    public static final String HOW_TO_GET_ONE =
            "Give a file with --dictionary, or run config-examples/dictionary-extract.sql and add the logs that it fills";

    @Option(
            names = {"-d", "--dictionary"},
            paramLabel = "FILE",
            description = "An export, an OpenLogReplicator checkpoint or a LogMiner flat file."
                    + " Default: the dictionary in the logs.")
    @Nullable
    Path file;

    @Option(
            names = "--pdb",
            paramLabel = "NAME",
            description = "The container, if the logs have dictionaries of several.")
    @Nullable
    String pdb;

    @Nullable
    Dictionary fromFile() {
        if (file == null) {
            return null;
        }
        Dictionary dictionary = DictionaryFiles.load(file);
        if (pdb != null && !pdb.equalsIgnoreCase(dictionary.containerName())) {
            throw new CommandException(file + " is not the dictionary of the container " + pdb);
        }
        return dictionary;
    }

    /** The first commit wanted picks among the dictionaries in the logs. */
    @Nullable
    Dictionary find(RedoLogs logs, @Nullable Scn start, Terminal terminal) {
        if (file != null) {
            return fromFile();
        }
        terminal.showProgress("Looking for a dictionary in the logs");
        return Dictionaries.findInLogs(logs, pdb, start);
    }

    /** Puts what the options say in place of a connector's own settings. */
    public void override(Map<String, String> settings) {
        if (file != null) {
            settings.put("dictionary.source", "file");
            settings.put("dictionary.file", file.toString());
        }
        if (pdb != null) {
            settings.put("database.pdb.name", pdb);
        }
    }

    Dictionary require(RedoLogs logs, @Nullable Scn start, Terminal terminal) {
        Dictionary dictionary = find(logs, start, terminal);
        if (dictionary == null) {
            throw new CommandException("The logs hold no dictionary. " + HOW_TO_GET_ONE);
        }
        return dictionary;
    }
}
