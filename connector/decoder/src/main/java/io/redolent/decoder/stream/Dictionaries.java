package io.redolent.decoder.stream;

import static java.util.Objects.requireNonNull;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.log.LogHeader;
import io.redolent.decoder.log.RedoLogs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the dictionaries that travel in redo: our own extracts and, failing those, Oracle's builds. */
public final class Dictionaries {
    /** How far past an extract to look for signs of another PDB. It takes a fraction of a second. */
    private static final int RECORDS_TO_LOOK_AHEAD = 200_000;

    private Dictionaries() {}

    public enum Kind {
        EXTRACT,
        BUILD
    }

    /**
     * A dictionary in the logs.
     *
     * @param readFrom logs are needed from this SCN on
     */
    public record Found(
            Kind kind, int containerId, @Nullable String containerName, Scn scn, Scn readFrom) {}

    /**
     * The dictionary to start with: the last one at or before the start, or else the first. Null if there is none yet.
     *
     * @param pdbName needed only if several PDBs have one
     */
    public static @Nullable Dictionary findInLogs(RedoLogs logs, @Nullable String pdbName, @Nullable Scn start) {
        try (RedoLogs present = logs.withoutFollowing()) {
            Scn first = present.firstScn();
            if (first == null) {
                return null;
            }
            DictionaryChoice choice = new DictionaryChoice(pdbName, start, first);
            for (Scn from : searchStarts(present, first, start)) {
                searchExtracts(present, from, choice, from.equals(first));
                if (choice.isSettled()) {
                    return choice.result();
                }
            }
            if (choice.isEmpty()) {
                BuildScan.read(present, first, choice::offer, choice::reject);
            }
            return choice.result();
        }
    }

    /** Every dictionary in the logs, by SCN. Throws if one is damaged. */
    public static List<Found> list(RedoLogs logs) {
        List<Found> found = new ArrayList<>();
        Consumer<RedoException> refuse = fault -> {
            throw fault;
        };
        try (RedoLogs present = logs.withoutFollowing()) {
            Scn first = present.firstScn();
            if (first != null) {
                new ExtractScan(extract -> found.add(found(Kind.EXTRACT, extract)), refuse)
                        .read(present, first, scn -> true);
                BuildScan.read(present, first, build -> found.add(found(Kind.BUILD, build)), refuse);
            }
        }
        found.sort(Comparator.comparing(Found::scn));
        return found;
    }

    private static Found found(Kind kind, Dictionary dictionary) {
        return new Found(
                kind,
                dictionary.containerId(),
                dictionary.containerName(),
                dictionary.validAt(),
                dictionary.readFrom());
    }

    /** Ever further back from the start, so that an extract near it is found without reading weeks of older logs. */
    private static List<Scn> searchStarts(RedoLogs logs, Scn first, @Nullable Scn start) {
        List<Scn> earlier = new ArrayList<>();
        for (LogHeader log : start == null ? List.<LogHeader>of() : logs.headers()) {
            if (log.lowScn().compareTo(first) > 0 && log.lowScn().compareTo(requireNonNull(start)) <= 0) {
                earlier.add(log.lowScn());
            }
        }
        List<Scn> starts = new ArrayList<>();
        for (int back = 1; back <= earlier.size(); back *= 2) {
            starts.add(earlier.get(earlier.size() - back));
        }
        starts.add(first);
        return starts;
    }

    /** @param lastTry whether to go on past the start until there is an extract */
    private static void searchExtracts(RedoLogs logs, Scn from, DictionaryChoice choice, boolean lastTry) {
        ExtractScan scan = new ExtractScan(choice::offer, choice::reject);
        LongPredicate goOn = new LongPredicate() {
            private int lookedAhead;

            @Override
            public boolean test(long scn) {
                if (!choice.isPastStart(scn) || (lastTry && !choice.hasUsable())) {
                    return true;
                }
                // An extract commits a while after its SCN, and another PDB's may follow it.
                boolean mayBeAmbiguous = choice.mayBeAmbiguous();
                if (mayBeAmbiguous && lastTry && scan.sawSeveralPdbs()) {
                    return true;
                }
                return (mayBeAmbiguous || choice.hasStart()) && lookedAhead++ < RECORDS_TO_LOOK_AHEAD;
            }
        };
        try {
            scan.read(logs, from, goOn);
        } catch (RedoException e) {
            // With a dictionary at hand, the stream delivers all that lies before the fault, and then reports it.
            if (!choice.hasUsable()) {
                throw e;
            }
        }
    }
}
