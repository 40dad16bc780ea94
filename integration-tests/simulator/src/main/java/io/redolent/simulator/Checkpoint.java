package io.redolent.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.redolent.simulator.log.LogIdentity;
import io.redolent.simulator.value.CharacterSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the committed catalog rows in the form of an OpenLogReplicator checkpoint. */
final class Checkpoint {
    /** For each list: its name, its catalog table, and its members. A star marks a 128-bit value. */
    private static final List<String> LISTS = List.of(
            "sys-ccol CCOL$ con=CON# int-col=INTCOL# obj=OBJ# spare1=*SPARE1",
            "sys-cdef CDEF$ con=CON# obj=OBJ# type=TYPE#",
            "sys-col COL$ obj=OBJ# col=COL# seg-col=SEGCOL# int-col=INTCOL# name=NAME type=TYPE# length=LENGTH"
                    + " precision=PRECISION# scale=SCALE charset-form=CHARSETFORM charset-id=CHARSETID null=NULL$"
                    + " property=*PROPERTY",
            "sys-deferredstg DEFERRED_STG$ obj=OBJ# flags-stg=*FLAGS_STG",
            "sys-ecol ECOL$ tab-obj=TABOBJ# col-num=COLNUM guard-id=GUARD_ID",
            "sys-lob LOB$ obj=OBJ# col=COL# int-col=INTCOL# l-obj=LOBJ# ts=TS#",
            "sys-lob-comp-part LOBCOMPPART$ part-obj=PARTOBJ# l-obj=LOBJ#",
            "sys-lob-frag LOBFRAG$ frag-obj=FRAGOBJ# parent-obj=PARENTOBJ# ts=TS#",
            "sys-obj OBJ$ owner=OWNER# obj=OBJ# data-obj=DATAOBJ# name=NAME type=TYPE# flags=*FLAGS",
            "sys-tab TAB$ obj=OBJ# data-obj=DATAOBJ# ts=TS# clu-cols=CLUCOLS flags=*FLAGS property=*PROPERTY",
            "sys-tabcompart TABCOMPART$ obj=OBJ# data-obj=DATAOBJ# bo=BO#",
            "sys-tabpart TABPART$ obj=OBJ# data-obj=DATAOBJ# bo=BO#",
            "sys-tabsubpart TABSUBPART$ obj=OBJ# data-obj=DATAOBJ# p-obj=POBJ#",
            "sys-ts TS$ ts=TS# name=NAME block-size=BLOCKSIZE",
            "sys-user USER$ user=USER# name=NAME spare1=*SPARE1");

    private static final Set<String> MINUS_ONE_FOR_NULL = Set.of("precision", "scale", "guard-id");
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Database database;
    /** A checkpoint knows nothing of these two tables. */
    private final Set<Integer> leftOut;

    Checkpoint(Database database) {
        this.database = database;
        this.leftOut = Set.of(
                database.catalog.table("IND$").objectId(),
                database.catalog.table("ICOL$").objectId());
    }

    void write(Path file) {
        ObjectNode root = header();
        for (String list : LISTS) {
            List<String> words = List.of(list.split(" ", -1));
            ArrayNode rows = root.putArray(words.get(0));
            for (Row row : database.catalog.table(words.get(1)).rows()) {
                ObjectNode node = row(row, words.subList(2, words.size()));
                if (!leftOut.contains(node.path("obj").asInt())) {
                    rows.add(node);
                }
            }
        }
        root.get("sys-obj").forEach(row -> markSingle(row, "owner"));
        root.get("sys-user").forEach(row -> markSingle(row, "user"));
        root.putArray("xdb-ttset");
        try {
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            JSON.writeValue(file.toFile(), root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectNode header() {
        LogIdentity identity = database.log.identity();
        ObjectNode root = JSON.createObjectNode()
                .put("database", identity.databaseName())
                .put("scn", database.scn())
                .put("resetlogs", identity.resetlogsId())
                .put("activation", identity.activationId())
                .put("time", 0)
                .put("seq", 0)
                .put("offset", 0)
                .put("big-endian", database.format.bigEndian() ? 1 : 0)
                .put("context", identity.databaseName())
                .put("con-id", database.container())
                .put("con-name", Objects.requireNonNullElse(database.settings.pdbName, ""))
                .put("db-timezone", "+00:00")
                .put("db-recovery-file-dest", "")
                .put("db-block-checksum", "TYPICAL")
                .put("log-archive-dest", "")
                .put("log-archive-format", "arch%t_%s_%r.dbf")
                .put("nls-character-set", database.settings.characterSet.name())
                .put("nls-nchar-character-set", CharacterSet.AL16UTF16.name())
                .put("supp-log-db-primary", database.catalog.databaseLogging == Logging.KEY ? 1 : 0)
                .put("supp-log-db-all", database.catalog.databaseLogging == Logging.ALL ? 1 : 0);
        root.putArray("incarnations")
                .addObject()
                .put("incarnation", 1)
                .put("resetlogs-scn", identity.resetlogsScn())
                .put("prior-resetlogs-scn", identity.previousResetlogsScn())
                .put("status", "CURRENT")
                .put("resetlogs", identity.resetlogsId())
                .put("prior-incarnation", 0);
        root.putArray("online-redo");
        ArrayNode users = root.putArray("users");
        database.catalog.users().stream().filter(user -> !user.equals("SYS")).forEach(users::add);
        return root.put("schema-scn", database.scn());
    }

    private static ObjectNode row(Row row, List<String> members) {
        ObjectNode node = JSON.createObjectNode().put("row-id", row.rowId());
        Map<String, @Nullable String> image = row.state().image(row.table.columns());
        for (String member : members) {
            String name = member.substring(0, member.indexOf('='));
            String value = image.get(member.substring(name.length() + 1).replace("*", ""));
            String number = Objects.requireNonNullElse(value, MINUS_ONE_FOR_NULL.contains(name) ? "-1" : "0");
            if (name.equals("name")) {
                node.put(name, value);
            } else if (member.contains("*")) {
                BigInteger[] halves = new BigInteger(number).divideAndRemainder(BigInteger.ONE.shiftLeft(64));
                node.putArray(name).add(halves[1]).add(halves[0]);
            } else {
                node.put(name, Long.parseLong(number));
            }
        }
        return node;
    }

    private static void markSingle(JsonNode row, String userMember) {
        ((ObjectNode) row).put("single", row.get(userMember).asInt() == 0 ? 1 : 0);
    }
}
