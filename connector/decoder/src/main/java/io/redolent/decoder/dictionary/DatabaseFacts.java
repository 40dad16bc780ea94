package io.redolent.decoder.dictionary;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.value.CharacterSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a dictionary says of its database and of itself, beside the catalog rows. */
record DatabaseFacts(
        Scn validAt,
        Scn readFrom,
        @Nullable Long databaseId,
        @Nullable Long resetlogsId,
        Set<Integer> threads,
        int containerId,
        @Nullable String containerName,
        CharacterSet characterSet,
        @Nullable String timeZone,
        boolean tellsLogging,
        boolean logsPrimaryKey,
        boolean logsAll) {

    static final String SCN = "scn";
    static final String RESTART_SCN = "restart-scn";
    static final String DATABASE_ID = "database-id";
    static final String RESETLOGS_ID = "resetlogs-id";
    static final String THREADS = "threads";
    static final String CONTAINER_ID = "container-id";
    static final String CONTAINER_NAME = "container-name";
    static final String CHARACTER_SET = "character-set";
    static final String TIME_ZONE = "time-zone";
    static final String LOGS_PRIMARY_KEY = "logs-primary-key";
    static final String LOGS_ALL = "logs-all";

    private static final String YES = "YES";

    /** From properties by the names above. An empty one is as good as none. */
    static DatabaseFacts of(Map<String, String> properties) {
        Long scn = number(properties, SCN);
        String setName = text(properties, CHARACTER_SET);
        if (scn == null || setName == null) {
            throw new RedoException("it does not give its " + (scn == null ? "SCN" : "character set"));
        }
        CharacterSet characterSet = CharacterSet.byName(setName);
        if (characterSet == null) {
            throw new RedoException("the database character set " + setName + " is not supported");
        }
        Long restart = number(properties, RESTART_SCN);
        Long container = number(properties, CONTAINER_ID);
        return new DatabaseFacts(
                new Scn(scn),
                new Scn(restart == null ? scn : Math.min(scn + 1, restart)),
                number(properties, DATABASE_ID),
                number(properties, RESETLOGS_ID),
                threads(text(properties, THREADS)),
                container == null ? 0 : container.intValue(),
                container == null || container == 0 ? null : text(properties, CONTAINER_NAME),
                characterSet,
                text(properties, TIME_ZONE),
                text(properties, LOGS_PRIMARY_KEY) != null,
                YES.equals(properties.get(LOGS_PRIMARY_KEY)),
                YES.equals(properties.get(LOGS_ALL)));
    }

    static String flag(boolean value) {
        return value ? YES : "NO";
    }

    Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put(SCN, validAt.toString());
        properties.put(RESTART_SCN, readFrom.toString());
        properties.put(DATABASE_ID, Objects.toString(databaseId, ""));
        properties.put(RESETLOGS_ID, Objects.toString(resetlogsId, ""));
        if (!threads.isEmpty()) {
            properties.put(THREADS, threads.stream().map(String::valueOf).collect(Collectors.joining(",")));
        }
        properties.put(CONTAINER_ID, Integer.toString(containerId));
        properties.put(CONTAINER_NAME, Objects.toString(containerName, ""));
        properties.put(CHARACTER_SET, characterSet.name());
        properties.put(TIME_ZONE, Objects.toString(timeZone, ""));
        properties.put(LOGS_PRIMARY_KEY, tellsLogging ? flag(logsPrimaryKey) : "");
        properties.put(LOGS_ALL, tellsLogging ? flag(logsAll) : "");
        return properties;
    }

    /** Nothing tells which threads are enabled at another SCN. */
    DatabaseFacts at(Scn scn, Scn restart) {
        return new DatabaseFacts(
                scn,
                restart,
                databaseId,
                resetlogsId,
                scn.equals(validAt) ? threads : Set.of(),
                containerId,
                containerName,
                characterSet,
                timeZone,
                tellsLogging,
                logsPrimaryKey,
                logsAll);
    }

    private static Set<Integer> threads(@Nullable String list) {
        Set<Integer> threads = new TreeSet<>();
        try {
            for (String thread : list == null ? new String[0] : list.split(",", -1)) {
                threads.add(Integer.valueOf(thread));
            }
        } catch (NumberFormatException e) {
            throw new RedoException("its " + THREADS + " are not numbers", e);
        }
        return Collections.unmodifiableSet(threads);
    }

    private static @Nullable String text(Map<String, String> properties, String name) {
        String value = properties.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    private static @Nullable Long number(Map<String, String> properties, String name) {
        String value = text(properties, name);
        try {
            return value == null ? null : Long.valueOf(value);
        } catch (NumberFormatException e) {
            throw new RedoException("its " + name + " is not a number", e);
        }
    }
}
