package io.redolent.benchmarks.decode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "dump-check",
        description = "Checks `redolent dump` of the real 23ai log against OpenLogReplicator's dump. Needs GNU time.")
public final class DumpCheck implements Callable<Integer> {
    private enum Kind {
        ADDRESS,
        SCN,
        OPCODE,
        COLUMN
    }

    /** One thing that a dump says, by where it says it. */
    private record Place(Kind kind, String where) {}

    private static final Pattern FACT = Pattern.compile("(?m)^(?:"
            + "REDO RECORD - (?<address>Thread:\\d+ RBA: \\S+) (?<length>LEN: \\S+)"
            + "|SCN: (?<scn>\\S+ SUBSCN: *\\d+)"
            + "|CHANGE #(?<change>\\d+) .*?(?<opcode>SCN:\\S+ SEQ:\\d+ OP:\\S+)"
            + "|col +(?<column>\\d+): (?<value>\\*NULL\\*|\\[ *\\d+][ \\n0-9a-f]*?(?=\\n(?! \\p{XDigit}{2}\\b)))"
            + ")");

    @Parameters(paramLabel = "PEER", description = "The OpenLogReplicator 1.9 program.")
    private Path program = Path.of("");

    @Mixin
    private RealLog logs = new RealLog();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path work = Folders.emptied(Folders.work().resolve("dump-check"));
        Path output = work.resolve("dump.txt");
        logs.run(output, "dump");
        Map<Place, String> ours = facts(Files.readString(output));
        Map<Place, String> theirs = facts(new Peer(program, RealLog.LIMIT).dump(logs.folder(), work.resolve("peer")));
        boolean agrees = true;
        System.out.printf("%-8s %6s %7s %10s %12s%n", "", "Equal", "Differ", "Ours only", "Theirs only");
        for (Kind kind : Kind.values()) {
            agrees &= compare(kind, ours, theirs);
        }
        return agrees ? 0 : 1;
    }

    private static boolean compare(Kind kind, Map<Place, String> ours, Map<Place, String> theirs) {
        List<Place> both = places(kind, ours).filter(theirs::containsKey).toList();
        List<Place> differing = both.stream()
                .filter(place -> !Objects.equals(ours.get(place), theirs.get(place)))
                .toList();
        long oursOnly = places(kind, ours).count() - both.size();
        long theirsOnly = places(kind, theirs).count() - both.size();
        System.out.printf(
                "%-8s %6d %7d %10d %12d%n",
                kind, both.size() - differing.size(), differing.size(), oursOnly, theirsOnly);
        differing.forEach(place ->
                System.out.printf("  %s: %s, but theirs %s%n", place.where, ours.get(place), theirs.get(place)));
        // Either may leave out a vector's body, but neither a record nor a vector.
        return !both.isEmpty() && differing.isEmpty() && (kind == Kind.COLUMN || oursOnly + theirsOnly == 0);
    }

    private static Stream<Place> places(Kind kind, Map<Place, String> facts) {
        return facts.keySet().stream().filter(place -> place.kind == kind);
    }

    /** The rows of an array insert repeat their column numbers, so their values are joined. */
    private static Map<Place, String> facts(String dump) {
        Map<Place, String> facts = new LinkedHashMap<>();
        String address = "";
        String change = "";
        for (Matcher fact = FACT.matcher(dump); fact.find(); ) {
            if (fact.group("address") != null) {
                address = fact.group("address");
                facts.put(new Place(Kind.ADDRESS, address), fact.group("length"));
            } else if (fact.group("scn") != null) {
                facts.put(new Place(Kind.SCN, address), fact.group("scn"));
            } else if (fact.group("change") != null) {
                change = address + " CHANGE #" + fact.group("change");
                facts.put(new Place(Kind.OPCODE, change), fact.group("opcode"));
            } else {
                Place place = new Place(Kind.COLUMN, change + " col " + fact.group("column"));
                facts.merge(place, fact.group("value").replaceAll("\\s+", " ").strip(), String::concat);
            }
        }
        return facts;
    }
}
