package io.redolent.converters.transforms;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** What the target remembers about one table, so that DDL is noticed across restarts. Stored as JSON. */
final class TableState {
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    public int format = FORMAT;
    public String topic = "";

    /** The source table's id. Empty until the target table has been matched with it. */
    public String source = "";

    /** The first commit that was seen with the newest columns. Earlier records are written by column id. */
    public long scn;

    /** Earlier records are dropped: a reload or a truncate has overtaken them. */
    public long skipBefore;

    public List<Column> columns = new ArrayList<>();

    /** Of all columns that the target has had. */
    public int highestId;

    /** Column ids; none for a log. */
    public List<Integer> key = List.of();

    public Set<Integer> partitions = new TreeSet<>();

    /** The commit of the last truncate, or 0. */
    public long truncatedAt;

    /** A source column and its place in the target. */
    static final class Column {
        public int id;
        public String field = "";
        public String family = "";
        public String target = "";

        /** A name that the user has been asked to give it. */
        public @Nullable String renameTo;
    }

    static TableState parse(String json) {
        try {
            int format = JSON.readTree(json).path("format").asInt();
            if (format != FORMAT) {
                throw new ConnectException(
                        "Table " + Target.STATE_TABLE + " has format " + format + ", but this release reads " + FORMAT);
            }
            return JSON.readValue(json, TableState.class);
        } catch (JsonProcessingException e) {
            throw new ConnectException("Table " + Target.STATE_TABLE + " is damaged: " + e.getOriginalMessage(), e);
        }
    }

    String toJson() {
        return JSON.valueToTree(this).toString();
    }

    Optional<Column> column(int id) {
        return columns.stream().filter(column -> column.id == id).findFirst();
    }

    void noteRenamesDone(TargetTable table) {
        for (Column placed : columns) {
            if (placed.renameTo != null
                    && table.column(placed.target).isEmpty()
                    && table.column(placed.renameTo).isPresent()) {
                placed.target = placed.renameTo;
                placed.renameTo = null;
            }
        }
    }

    /** For a table that has been dropped. */
    TableState emptied() {
        TableState empty = new TableState();
        empty.skipBefore = skipBefore;
        return empty;
    }
}
