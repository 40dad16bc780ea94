package io.redolent.endtoend;

import org.junit.jupiter.api.BeforeEach;
import static org.apache.kafka.connect.data.Schema.INT32_SCHEMA;
import static org.apache.kafka.connect.data.Schema.OPTIONAL_INT32_SCHEMA;
import static org.apache.kafka.connect.data.Schema.OPTIONAL_STRING_SCHEMA;
import static org.apache.kafka.connect.data.Schema.STRING_SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.redolent.cluster.Database;
import io.redolent.converters.SourceParameters;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * One trap of the stock sink at a time, against real databases. After each stop all records come again from the start,
 * which is the worst that a restart can do.
 */
@ParameterizedClass
@EnumSource(Targets.class)
class SinkTrapsIT {
    private static final Schema ANY_NUMBER = SchemaBuilder.struct()
            .name("io.debezium.data.VariableScaleDecimal")
            .field("scale", INT32_SCHEMA)
            .field("value", Schema.BYTES_SCHEMA)
            .build();

    private static Database target;
    private static SinkDriver sink;

    @Parameter
    Targets kind;

    @BeforeParameterizedClassInvocation
    static void start(Targets kind) throws Exception {
        target = kind.create("traps");
        sink = new SinkDriver(kind.sinkInto(target));
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (sink != null) {
            sink.close();
            sink = null;
        }
    }

    @BeforeEach
    void useTheExamplesSettings() {
        sink.resetTransform();
    }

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
    @Tag("fault-41")
    void largeAndTinyKeysStayApart() {
        String large = "1234567890123456789012345678901234567";
        Events t = new Events("numbers", ANY_NUMBER).insert(number("10"));
        sink.put(t.records);
        t.insert(number(large + "1")).insert(number(large + "2"));
        t.insert(number("1e-40"))
                .insert(number("0"))
                .delete(number(large + "1"))
                .insert(number("1e1"));

        follow(t);
        assertThat(rows("numbers"))
                .containsExactly("id=0", "id=0." + "0".repeat(39) + "1", "id=10", "id=" + large + "2");
    }

    @Test
    void notANumberAndInfinityAreKept() {
        Events t = new Events("floats", INT32_SCHEMA)
                .column(2, "F", Schema.OPTIONAL_FLOAT64_SCHEMA)
                .insert(1, 0.1);
        sink.put(t.records);

        assertThat(follow(t.insert(2, Double.NaN).insert(3, Double.NEGATIVE_INFINITY)))
                .hasSize(kind == Targets.POSTGRESQL ? 0 : 1);
        assertThat(rows("floats")).containsExactly("id=1 f=0.1", "id=2 f=NaN", "id=3 f=-Infinity");
    }

    @Test
    void keysThatDifferInCaseOrBlanksStayApart() {
        sink.put(new Events("texts", STRING_SCHEMA)
                .insert("a")
                .insert("A")
                .insert("a ")
                .insert("á")
                .delete("A ")
                .records);

        assertThat(rows("texts")).containsExactly("id=A", "id=a", "id=a ", "id=á");
    }

    @Test
    void aKeyThatHoldsNullIsUpdatedAndDeleted() {
        Events t = new Events("nulls", INT32_SCHEMA)
                .column(2, "K", OPTIONAL_STRING_SCHEMA)
                .column(3, "V", OPTIONAL_INT32_SCHEMA);
        t.keyColumns = 2;
        sink.put(t.insert(1, null, 1)
                .insert(1, "null", 2)
                .insert(2, null, 3)
                .insert(1, null, 4)
                .delete(2, null, 3)
                .records);

        assertThat(rows("nulls")).containsExactly("id=1 k=null v=2", "id=1 k=null v=4");
    }

    @Test
    void aKeyThatComesToHoldNullNeedsOneReload() {
        Events t = new Events("relaxed", INT32_SCHEMA).column(2, "K", INT32_SCHEMA);
        t.keyColumns = 2;
        t.insert(1, 1).column(2, "K", OPTIONAL_INT32_SCHEMA).insert(1, 2);

        assertNeedsReload(t.insert(2, null), "holds NULL");
    }

    @Test
    void aSecondUniqueIndexMergesNoRows() {
        assumeTrue(kind == Targets.MARIADB);
        target.execute("CREATE TABLE indexed (id int PRIMARY KEY, n int UNIQUE)");
        Events t = new Events("indexed", INT32_SCHEMA).column(2, "N", OPTIONAL_INT32_SCHEMA);

        assertThat(follow(t.insert(1, 7).insert(2, 7).insert(1, 8)))
                .singleElement()
                .asString()
                .startsWith("DROP INDEX");
        assertThat(rows("indexed")).containsExactly("id=1 n=8", "id=2 n=7");
    }

    @Test
    void aKeylessTableIsALogThatHoldsEachChangeOnce() {
        Events t = new Events("keyless", OPTIONAL_INT32_SCHEMA);
        t.parameters.put(SourceParameters.KEY_KIND, "ALL_COLUMNS");
        t.insert(1).insert(1).delete(1).truncate();
        sink.put(t.records);
        sink.put(t.records);

        assertThat(target.query("SELECT __op FROM keyless ORDER BY __scn, __offset"))
                .extracting(row -> row.get("__op"))
                .containsExactly("c", "c", "d", "t");
    }

    @Test
    void aKeylessTableIsKeptAsRowsIfTheUserChooses() {
        sink.setTransform("keyless.tables", "upsert");
        Events t = new Events("chosen", OPTIONAL_INT32_SCHEMA);
        t.parameters.put(SourceParameters.KEY_KIND, "ALL_COLUMNS");
        Object[] nothing = {null};

        sink.put(t.insert(1).insert(1).insert(nothing).insert(2).delete(nothing).records);

        assertThat(rows("chosen")).containsExactly("id=1", "id=2");
    }

    @Test
    void longNamesStayApartAndKeywordsAreOnlyNames() {
        String start = "N".repeat(70);
        Events t = new Events("names", Schema.FLOAT32_SCHEMA).column(2, start + "A", OPTIONAL_INT32_SCHEMA)
                .column(3, start + "B", OPTIONAL_INT32_SCHEMA).column(4, "ORDER", OPTIONAL_INT32_SCHEMA);

        sink.put(t.insert(0.5f, 1, 2, 3).insert(0.1f, 4, 5, 6).delete(0.1f, 4, 5, 6).records);

        assertThat(rows("names")).singleElement().asString().matches("id=0.5 n+_\\w{8}=1 n+_\\w{8}=2 order=3");
    }

    @Test
    @Tag("fault-37")
    void aColumnThatRedoDoesNotTellIsLeftAlone() {
        Events t = new Events("partial", INT32_SCHEMA)
                .column(2, "DOC", OPTIONAL_STRING_SCHEMA)
                .column(3, "N", OPTIONAL_INT32_SCHEMA);
        sink.put(t.insert(1, "kept", 1)
                .insert(2, "gone", 2)
                .updateWithout("DOC", 1, null, 5)
                .updateWithout("N", 2, null, null)
                .records);

        assertThat(rows("partial")).containsExactly("id=1 doc=kept n=5", "id=2 doc=null n=2");
    }

    @Test
    @Tag("fault-38")
    void chr0IsKeptOrStopsAndItsReplacementMergesNoKeys() {
        Events t = new Events("nul", STRING_SCHEMA).insert("a\0b").insert("ab");
        if (kind == Targets.MARIADB) {
            sink.put(t.records);
            assertThat(rows("nul")).containsExactly("id=a\0b", "id=ab");
            return;
        }
        assertThatThrownBy(() -> sink.put(t.records)).hasMessageContainingAll("column ID", "CHR(0)", "nul.replacement");

        sink.setTransform("nul.replacement", "␀");
        sink.put(t.records);
        assertThat(rows("nul")).containsExactly("id=ab", "id=a␀b");
        assertThatThrownBy(() -> sink.put(t.insert("a␀b").records)).hasMessageContaining("two keys could become one");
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

    @Test
    void aTableThatTheUserMadeIsCheckedValueByValue() {
        target.execute(
                "CREATE TABLE made (id varchar(9) PRIMARY KEY, n decimal(5,1), note varchar(2) NOT NULL, must int NOT NULL, t "
                        + (kind == Targets.POSTGRESQL ? "timestamp(0))" : "datetime)"));
        Events t = new Events("made", STRING_SCHEMA)
                .column(2, "N", decimal(5, 2))
                .column(3, "NOTE", OPTIONAL_STRING_SCHEMA)
                .column(4, "MUST", OPTIONAL_INT32_SCHEMA)
                .column(
                        5,
                        "T",
                        SchemaBuilder.int64()
                                .name("io.debezium.time.MicroTimestamp")
                                .optional()
                                .build())
                .insert("a", new BigDecimal("1.25"), "ab  ", null, 1L)
                .insert("A", null, "", 1, null);

        assertThat(follow(t)).hasSize(kind == Targets.POSTGRESQL ? 4 : 5);
        assertThat(rows("made"))
                .containsExactly(
                        "id=A n=null note= must=1 t=null",
                        "id=a n=1.25 note=ab   must=null t=1970-01-01 00:00:00.000001");
    }

    @Test
    void postgresKeepsTheInstantInAColumnWithATimeZone() {
        assumeTrue(kind == Targets.POSTGRESQL);
        target.execute("CREATE TABLE zoned (id int PRIMARY KEY, t timestamptz)");
        Schema zoned = SchemaBuilder.string()
                .name("io.debezium.time.ZonedTimestamp")
                .optional()
                .build();
        sink.put(new Events("zoned", INT32_SCHEMA)
                .column(2, "T", zoned)
                .insert(1, "2020-01-01T01:00:00.5+01:00")
                .records);

        assertThat(target.query("SELECT id FROM zoned WHERE t = '2020-01-01 00:00:00.5Z'"))
                .hasSize(1);
    }

    @Test
    void aTombstoneWithoutItsDeleteStillDeletes() {
        Events t = new Events("compacted", INT32_SCHEMA).insert(1).insert(2).insert(3);
        sink.put(t.records);
        SinkRecord first = t.delete(1).last();
        SinkRecord row = t.insert(4).last();

        sink.put(List.of(first, row, t.delete(2).last()));

        assertThat(rows("compacted")).containsExactly("id=3", "id=4");
    }

    @Test
    void twoTopicsNeverShareATable() {
        sink.put(new Events("a_b.c", INT32_SCHEMA).insert(1).records);

        assertThatThrownBy(() -> sink.put(new Events("a.b_c", INT32_SCHEMA).insert(1).records))
                .hasMessageContaining("would both go to table a_b_c");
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

    /** Runs what each stop prints, until the records pass. */
    private static List<String> follow(Events t) {
        List<String> applied = new ArrayList<>();
        while (true) {
            try {
                sink.put(t.records);
                return applied;
            } catch (ConnectException e) {
                List<String> statements = Targets.printedStatements(e.getMessage());
                if (statements.isEmpty() || applied.containsAll(statements)) {
                    throw e;
                }
                statements.forEach(target::execute);
                applied.addAll(statements);
            }
        }
    }

    private static List<String> rows(String table) {
        return target.query("SELECT * FROM " + table).stream()
                .map(row -> row.entrySet().stream()
                        .filter(column -> !column.getKey().startsWith("__"))
                        .map(column -> column.getKey().toLowerCase(Locale.ROOT) + "="
                                + (column.getValue() instanceof BigDecimal number
                                        ? number.stripTrailingZeros().toPlainString()
                                        : column.getValue()))
                        .collect(Collectors.joining(" ")))
                .sorted()
                .toList();
    }

    private static Schema decimal(int precision, int scale) {
        return Decimal.builder(scale)
                .parameter("connect.decimal.precision", "" + precision)
                .optional()
                .build();
    }

    private static Struct number(String text) {
        BigDecimal value = new BigDecimal(text);
        return new Struct(ANY_NUMBER)
                .put("scale", value.scale())
                .put("value", value.unscaledValue().toByteArray());
    }
}
