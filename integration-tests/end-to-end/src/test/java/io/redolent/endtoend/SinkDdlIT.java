package io.redolent.endtoend;

import static org.apache.kafka.connect.data.Schema.INT32_SCHEMA;
import static org.apache.kafka.connect.data.Schema.OPTIONAL_INT32_SCHEMA;
import static org.apache.kafka.connect.data.Schema.OPTIONAL_STRING_SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.converters.SourceParameters;
import java.math.BigDecimal;
import java.util.List;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** For each kind of DDL, the target follows, or the sink stops and prints what is needed. */
class SinkDdlIT extends SinkCases {
    @Test
    void aRenamedColumnKeepsItsValues() {
        Events t = new Events("renamed", INT32_SCHEMA)
                .column(2, "A", OPTIONAL_STRING_SCHEMA)
                .insert(1, "one");
        sink.put(t.records);
        t.insert(2, "two")
                .column(1, "NR", INT32_SCHEMA)
                .column(2, "B", OPTIONAL_STRING_SCHEMA)
                .insert(3, "three");

        assertThatThrownBy(() -> sink.put(t.records)).hasMessageContaining("column A was renamed to B");
        assertThat(rows("renamed")).as("before the ALTER").containsExactly("id=1 a=one");
        assertThat(follow(t)).hasSize(2).allMatch(sql -> sql.contains("RENAME COLUMN"));
        assertThat(rows("renamed")).containsExactly("nr=1 b=one", "nr=2 b=two", "nr=3 b=three");
    }

    @Test
    void columnsThatSwapNamesKeepTheirValues() {
        Events t = new Events("swapped", INT32_SCHEMA);
        t.column(2, "A", OPTIONAL_STRING_SCHEMA)
                .column(3, "B", OPTIONAL_STRING_SCHEMA)
                .insert(1, "first", "second");
        sink.put(t.records);
        t.column(2, "B", OPTIONAL_STRING_SCHEMA)
                .column(3, "A", OPTIONAL_STRING_SCHEMA)
                .insert(2, "first", "second");

        assertThat(follow(t)).hasSize(3);
        assertThat(rows("swapped")).containsExactly("id=1 b=first a=second", "id=2 b=first a=second");
    }

    @Test
    void aColumnDroppedAndAddedAgainStartsEmpty() {
        Events t = new Events("readded", INT32_SCHEMA)
                .column(2, "A", OPTIONAL_STRING_SCHEMA)
                .insert(1, "old");
        sink.put(t.records);
        t.insert(2, "old").drop(2).column(3, "A", OPTIONAL_STRING_SCHEMA).insert(3, "new");

        assertThat(follow(t)).singleElement().asString().contains("DROP COLUMN");
        assertThat(rows("readded")).containsExactly("id=1 a=null", "id=2 a=null", "id=3 a=new");
    }

    @Test
    void anAddedDefaultReachesOldRowsButNotNulls() {
        Events t = new Events("filled", INT32_SCHEMA).insert(1);
        sink.put(t.records);
        t.insert(2).column(2, "A", OPTIONAL_STRING_SCHEMA).column(3, "N", OPTIONAL_INT32_SCHEMA);
        t.parameters.put(SourceParameters.COLUMN_FILL_PREFIX + "A", "it's \\ {é}?");
        t.parameters.put(SourceParameters.COLUMN_FILL_PREFIX + "N", "-7");
        t.insert(3, null, null);

        assertThat(follow(t)).isEmpty();
        assertThat(rows("filled"))
                .containsExactly("id=1 a=it's \\ {é}? n=-7", "id=2 a=it's \\ {é}? n=-7", "id=3 a=null n=null");
    }

    @Test
    void aWidenedNumberIsNotRounded() {
        Events t = new Events("widened", INT32_SCHEMA)
                .column(2, "N", decimal(5, 2))
                .insert(1, new BigDecimal("1.25"));
        sink.put(t.records);
        t.column(2, "N", decimal(9, 4)).insert(2, new BigDecimal("12345.6789"));

        assertThat(follow(t)).hasSize(kind == Targets.POSTGRESQL ? 0 : 1);
        assertThat(rows("widened")).containsExactly("id=1 n=1.25", "id=2 n=12345.6789");
    }

    @Test
    void aKeyThatComesToHoldNullNeedsOneReload() {
        Events t = new Events("relaxed", INT32_SCHEMA).column(2, "K", INT32_SCHEMA);
        t.keyColumns = 2;
        t.insert(1, 1).column(2, "K", OPTIONAL_INT32_SCHEMA).insert(1, 2);

        assertNeedsReload(t.insert(2, null), "holds NULL");
    }

    @Test
    @Tag("fault-30")
    void aTruncateEmptiesTheTableUnlessItsOrderIsUnknown() {
        Events t = new Events("emptied", INT32_SCHEMA).insert(1).truncate().insert(2);
        sink.put(t.records);
        assertThat(rows("emptied")).containsExactly("id=2");

        t.partition = 1;
        assertThatThrownBy(() -> sink.put(t.insert(3).records))
                .hasMessageContainingAll("several partitions", "DROP TABLE");
    }

    @Test
    void aPartitionThatLagsBringsBackNoTruncatedRow() {
        Events t = new Events("lagging", INT32_SCHEMA);
        t.partition = 1;
        SinkRecord truncated = t.insert(7).last();
        t.partition = 0;
        sink.put(t.insert(1).truncate().records.subList(1, 3));
        t.records.retainAll(List.of(truncated));
        t.partition = 1;

        assertNeedsReload(t.insert(2), "several partitions");
    }

    @Test
    void aTableCreatedAnewLosesItsOldRows() {
        Events t = new Events("anew", INT32_SCHEMA).insert(1);
        sink.put(t.records);
        t.insert(2).parameters.put(SourceParameters.TABLE_ID, "another");

        assertThat(follow(t.insert(3))).singleElement().asString().startsWith("DROP TABLE");
        assertThat(rows("anew")).containsExactly("id=3");
    }

    @Test
    void changesThatOnlyAReloadCanFollowSaySo() {
        Events renamed = started("old_name");
        renamed.topic = "new_name";
        assertNeedsReload(renamed.insert(2, 2), "was renamed");

        Events rekeyed = started("rekeyed");
        rekeyed.keyColumns = 2;
        assertNeedsReload(rekeyed.insert(2, 2), "has another key");

        assertNeedsReload(
                started("retyped").column(3, "N", OPTIONAL_STRING_SCHEMA).insert(2, "2"),
                "N changed from number to text");
        assertNeedsReload(
                started("included").column(2, "M", OPTIONAL_INT32_SCHEMA).insert(2, 2, 2), "M was not captured before");
        assertNeedsReload(
                started("renumbered")
                        .drop(3)
                        .column(2, "N", OPTIONAL_INT32_SCHEMA)
                        .insert(2, 2),
                "new dictionary");
    }

    private static Events started(String topic) {
        Events t = new Events(topic, INT32_SCHEMA)
                .column(3, "N", OPTIONAL_INT32_SCHEMA)
                .insert(1, 1);
        sink.put(t.records);
        return t;
    }

    private static void assertNeedsReload(Events t, String reason) {
        assertThatThrownBy(() -> sink.put(t.records)).hasMessageContainingAll(reason, "must be reloaded");
        assertThat(follow(t)).singleElement().asString().startsWith("DROP TABLE");
        assertThat(rows(t.topic)).singleElement().asString().startsWith("id=2");
    }
}
