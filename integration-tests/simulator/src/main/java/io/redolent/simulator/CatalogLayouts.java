package io.redolent.simulator;

import io.redolent.simulator.log.Version;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** The catalog tables of each release: those of 23ai, less the columns that came later. */
final class CatalogLayouts {
    private static final Map<String, Integer> COLUMNS_IN_18 =
            Map.of("LOB$", 18, "TABPART$", 26, "TABCOMPART$", 35, "LOBFRAG$", 16, "USER$", 30);
    private static final Map<String, Integer> COLUMNS_IN_11 =
            Map.of("OBJ$", 21, "TAB$", 37, "COL$", 24, "ECOL$", 3, "USER$", 25, "DEFERRED_STG$", 22, "IND$", 34);
    private static final Set<String> EDITION_COLUMNS = Set.of("EVALEDITION#", "UNUSABLEBEFORE#", "UNUSABLEBEGINNING#");
    private static final int LAST_FIXED_ID = 81;

    private CatalogLayouts() {}

    static List<Table> create(Database database) {
        try (var resource = Objects.requireNonNull(Catalog.class.getResourceAsStream("catalog-tables.txt"))) {
            return new String(resource.readAllBytes(), StandardCharsets.US_ASCII)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> table(database, List.of(line.split(" ", -1))))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Table table(Database database, List<String> words) {
        Version version = database.format.version();
        TableSpec spec = database.table(words.get(0))
                .owner("SYS")
                .logging(Logging.MINIMAL)
                .basicFileLobs()
                .unlisted();
        spec.numberInCluster = Integer.parseInt(words.get(3));
        spec.clusterColumns = Math.min(1, spec.numberInCluster);
        List<String[]> declared = words.stream()
                .skip(4)
                .map(word -> word.split(":", -1))
                .filter(parts -> version.atLeast(Version.V12_1) || !EDITION_COLUMNS.contains(parts[0]))
                .limit(columnCount(spec.name, version))
                .toList();
        Segment segment = new Segment(database.space, id(words.get(1), version), id(words.get(2), version));
        return new Table(spec, columns(declared), segment);
    }

    private static int columnCount(String table, Version version) {
        int in18 =
                version.atLeast(Version.V23) ? Integer.MAX_VALUE : COLUMNS_IN_18.getOrDefault(table, Integer.MAX_VALUE);
        return version.atLeast(Version.V12_1) ? in18 : COLUMNS_IN_11.getOrDefault(table, in18);
    }

    /** The higher ids differ by release: LOB$ is 114 in 23ai and 109 in 19c. */
    private static int id(String in23, Version version) {
        int id = Integer.parseInt(in23);
        return id <= LAST_FIXED_ID || version.atLeast(Version.V23)
                ? id
                : id - (version.atLeast(Version.V12_1) ? 5 : 34);
    }

    /** A cluster's key is stored first, and a LONG trades places with the last column. */
    private static List<Column> columns(List<String[]> declared) {
        List<String[]> stored = new ArrayList<>(declared);
        stored.sort(Comparator.comparing(parts -> !parts[1].equals("1")));
        IntStream.range(0, stored.size())
                .filter(i -> type(stored.get(i)).isLong())
                .findFirst()
                .ifPresent(i -> Collections.swap(stored, i, stored.size() - 1));
        return declared.stream()
                .map(parts -> new Column(parts[0], type(parts), false, stored.indexOf(parts)))
                .toList();
    }

    private static Type type(String[] parts) {
        return switch (Integer.parseInt(parts[2])) {
            case 1 -> Type.varchar2(Integer.parseInt(parts[3]));
            case 2 -> Type.NUMBER;
            case 8 -> Type.LONG;
            case 12 -> Type.DATE;
            case 23 -> Type.raw(Integer.parseInt(parts[3]));
            case 113 -> Type.BLOB;
            case 180 -> Type.timestamp(6);
            default -> throw new IllegalArgumentException("Type " + parts[2]);
        };
    }
}
