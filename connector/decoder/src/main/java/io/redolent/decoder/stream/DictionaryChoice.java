package io.redolent.decoder.stream;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps, of the dictionaries that a search meets, the best one of each container for a start SCN. */
final class DictionaryChoice {

    private final @Nullable String pdbName;
    private final @Nullable Scn start;
    private final Scn firstScn;
    private final Map<Integer, Dictionary> best = new TreeMap<>();
    private final Set<String> others = new TreeSet<>();
    private @Nullable RedoException fault;
    private boolean hasUsable;
    private boolean inContainers;

    DictionaryChoice(@Nullable String pdbName, @Nullable Scn start, Scn firstScn) {
        this.pdbName = pdbName;
        this.start = start;
        this.firstScn = firstScn;
    }

    void offer(Dictionary dictionary) {
        if (pdbName != null && !pdbName.equalsIgnoreCase(dictionary.containerName())) {
            others.add(name(dictionary));
            return;
        }
        best.merge(dictionary.containerId(), dictionary, (old, now) -> isBetter(now, old) ? now : old);
        hasUsable |= isUsable(dictionary);
        inContainers |= dictionary.containerId() != 0;
    }

    /** A damaged dictionary is an error only if there is no other. */
    void reject(RedoException damage) {
        fault = fault == null ? damage : fault;
    }

    boolean isEmpty() {
        return best.isEmpty() && fault == null;
    }

    boolean hasUsable() {
        return hasUsable;
    }

    boolean hasStart() {
        return start != null;
    }

    boolean isPastStart(long scn) {
        return start == null || scn > start.value();
    }

    boolean mayBeAmbiguous() {
        return pdbName == null && inContainers;
    }

    /** Whether older logs can hold nothing better. */
    boolean isSettled() {
        return best.values().stream().anyMatch(dictionary -> isUsable(dictionary) && isAtOrBeforeStart(dictionary));
    }

    @Nullable
    Dictionary result() {
        List<Dictionary> candidates = new ArrayList<>(best.values());
        if (candidates.stream().anyMatch(dictionary -> dictionary.containerId() >= Dictionary.FIRST_PDB)) {
            candidates.removeIf(dictionary -> dictionary.containerId() < Dictionary.FIRST_PDB);
        }
        if (candidates.size() > 1) {
            throw new RedoException("The logs hold dictionaries of several PDBs: "
                    + candidates.stream().map(DictionaryChoice::name).collect(Collectors.joining(", "))
                    + ". Name one with database.pdb.name, or --pdb in the command.");
        }
        if (!candidates.isEmpty()) {
            return candidates.get(0);
        }
        if (fault != null) {
            throw fault;
        }
        if (!others.isEmpty()) {
            throw new RedoException(
                    "The logs hold no dictionary of PDB " + pdbName + ", only of " + String.join(", ", others)
                            + ". Run config-examples/dictionary-extract.sql in it, or correct the name.");
        }
        return null;
    }

    private boolean isBetter(Dictionary now, Dictionary old) {
        if (isUsable(now) != isUsable(old)) {
            return isUsable(now);
        }
        if (isAtOrBeforeStart(now) != isAtOrBeforeStart(old)) {
            return isAtOrBeforeStart(now);
        }
        int order = now.validAt().compareTo(old.validAt());
        return isAtOrBeforeStart(now) ? order > 0 : order < 0;
    }

    /** Whether the logs reach back to its restart SCN. */
    private boolean isUsable(Dictionary dictionary) {
        return dictionary.readFrom().compareTo(firstScn) >= 0;
    }

    private boolean isAtOrBeforeStart(Dictionary dictionary) {
        return start != null && dictionary.validAt().compareTo(start) <= 0;
    }

    private static String name(Dictionary dictionary) {
        String unnamed =
                dictionary.containerId() == 0 ? "a database without PDBs" : "container " + dictionary.containerId();
        return Objects.requireNonNullElse(dictionary.containerName(), unnamed);
    }
}
