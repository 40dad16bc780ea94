package io.redolent.decoder.dictionary;

import static io.redolent.decoder.dictionary.Described.events;
import static io.redolent.decoder.dictionary.Described.places;
import static io.redolent.decoder.dictionary.SysTables.NUMBER_COLUMN;
import static io.redolent.decoder.dictionary.SysTables.TEXT_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowLayout;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ColumnDdlTest {
    private static final int T = 500;

    private final SysTables sys = new SysTables();
    private Dictionary dictionary;

    @BeforeEach
    void loadOneTable() {
        sys.keyedTable(T, "T");
        dictionary = sys.load();
    }

    @Test
    void addedColumnIsAnnouncedOnlyByItsSecondCommit() {
        sys.column(T, 3, "SYS_C00003_25010112:00:00$", NUMBER_COLUMN + " COL#=0 PROPERTY=32800");
        assertThat(sys.commit()).isEmpty();
        assertThat(places(table())).containsExactly("ID@1", "NAME@2");

        sys.update("COL$", "OBJ#=500 INTCOL#=3", "NAME=AGE");
        sys.update("COL$", "OBJ#=500 INTCOL#=3", "COL#=3 PROPERTY=0");
        List<SchemaChange> changes = sys.alter(T, "alter table t add age number");

        assertThat(events(changes)).containsExactly("ALTER APP.T");
        assertThat(changes.get(0).statement()).isEqualTo("alter table t add age number");
        assertThat(places(changes.get(0).before())).containsExactly("ID@1", "NAME@2");
        assertThat(places(changes.get(0).after())).containsExactly("ID@1", "NAME@2", "AGE@3");
    }

    @Test
    @Tag("fault-18")
    void guardColumnKeepsItsPlaceAndStaysOutOfTheRecord() {
        sys.column(T, 3, "SYS_NC00003$", "TYPE#=23 LENGTH=513 COL#=0 PROPERTY=" + 0x8000000120L);
        sys.column(T, 4, "LEVEL", NUMBER_COLUMN + " COL#=3 PROPERTY=" + 0x40000000);
        sys.insert("ECOL$", "TABOBJ#=500 COLNUM=4 BINARYDEFVAL=C108 GUARD_ID=0");
        sys.alter(T, "alter table t add level number default 7");

        assertThat(places(table())).containsExactly("ID@1", "NAME@2", "LEVEL@4");
        assertThat(table().layout().addedDefaults())
                .usingRecursiveComparison()
                .isEqualTo(List.of(new RowLayout.AddedDefault(4, new byte[] {(byte) 0xc1, 8}, 3, 0)));
    }

    @Test
    void requiredColumnAddedWithADefaultHasNoGuard() {
        sys.column(T, 3, "LEVEL", NUMBER_COLUMN + " NULL$=1 PROPERTY=" + 0x40000000);
        sys.insert("ECOL$", "TABOBJ#=500 COLNUM=3 BINARYDEFVAL=C108");
        sys.commit();

        assertThat(table().layout().addedDefaults().get(0).guardColumn()).isZero();
        assertThat(table().columns().get(2).nullable()).isFalse();
    }

    @Test
    @Tag("fault-18")
    void virtualAndSystemColumnsRaiseNoEvent() {
        sys.column(T, 3, "TWICE", NUMBER_COLUMN + " SEGCOL#=0 PROPERTY=65544");
        sys.column(T, 4, "SYS_NC00004$", TEXT_COLUMN + " COL#=0 SEGCOL#=0 PROPERTY=65832");
        sys.column(T, 5, "ORA_ARCHIVE_STATE", TEXT_COLUMN + " COL#=0 SEGCOL#=3 PROPERTY=288");

        assertThat(sys.alter(T, "alter table t row archival")).isEmpty();
        assertThat(table().layout().storedColumns()).isEqualTo(3);
    }

    @Test
    void invisibleColumnIsStillCapturedAndComesLast() {
        sys.update("COL$", "OBJ#=500 INTCOL#=1", "COL#=0 PROPERTY=" + ((1L << 34) + 0x20));
        sys.update("COL$", "OBJ#=500 INTCOL#=2", "COL#=1");
        sys.alter(T, "alter table t modify id invisible");

        assertThat(places(table())).containsExactly("NAME@2", "ID@1");
    }

    @Test
    @Tag("fault-27")
    void eachTableKeepsTheColumnsOfItsMoment() {
        Table first = table();
        sys.column(T, 3, "AGE", NUMBER_COLUMN);
        sys.commit();
        sys.update("COL$", "OBJ#=500 INTCOL#=2", "NAME=SYS_C00002$ COL#=0 PROPERTY=32800");
        sys.update("COL$", "OBJ#=500 INTCOL#=3", "COL#=2");
        assertThat(events(sys.alter(T, "alter table t set unused (name)"))).containsExactly("ALTER APP.T");
        Table second = table();
        sys.delete("COL$", "OBJ#=500 INTCOL#=2");
        sys.update("COL$", "OBJ#=500 INTCOL#=3", "SEGCOL#=2 INTCOL#=2");

        assertThat(sys.alter(T, "alter table t drop unused columns")).isEmpty();
        assertThat(places(first)).containsExactly("ID@1", "NAME@2");
        assertThat(places(second)).containsExactly("ID@1", "AGE@3");
        assertThat(places(table())).containsExactly("ID@1", "AGE@2");
    }

    @Test
    void columnIdsSurviveRenamesAndDropsAndAreNeverUsedAgain() {
        sys.column(T, 3, "AGE", NUMBER_COLUMN);
        sys.commit();
        sys.delete("COL$", "OBJ#=500 INTCOL#=2");
        sys.update("COL$", "OBJ#=500 INTCOL#=3", "COL#=2 SEGCOL#=2 INTCOL#=2");
        sys.commit();
        sys.update("COL$", "OBJ#=500 INTCOL#=2", "NAME=YEARS");
        sys.commit();
        assertThat(table().columns()).extracting(Column::id).containsExactly(1, 3);

        sys.delete("COL$", "OBJ#=500 INTCOL#=2");
        sys.commit();
        sys.column(T, 2, "YEARS", NUMBER_COLUMN);
        sys.commit();
        assertThat(table().columns()).extracting(Column::id).containsExactly(1, 4);
    }

    @Test
    @Tag("fault-31")
    void negativeScaleIsReadWithItsSign() {
        sys.update("COL$", "OBJ#=500 INTCOL#=1", "PRECISION#=5 SCALE=-1");

        assertThat(events(sys.alter(T, "alter table t modify id number(5,-1)"))).containsExactly("ALTER APP.T");
        assertThat(table().columns().get(0).type().scale()).isEqualTo(-1);
        assertThat(sys.snapshot().tableOfObject(T).columns().get(0).type().scale())
                .isEqualTo(-1);
    }

    @Test
    void rowOfAnUnknownVersionIsRefused() {
        assertThatCode(() -> table().checkVersion(row(1))).doesNotThrowAnyException();
        assertThatThrownBy(() -> table().checkVersion(row(2)))
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("APP.T has object version 2, but the dictionary describes version 1");
    }

    @Test
    void olderRowsAreAcceptedAfterAnAddButNotAfterADrop() {
        sys.column(T, 3, "AGE", NUMBER_COLUMN);
        sys.update("OBJ$", "OBJ#=500", "SPARE2=2");
        sys.commit();
        assertThatCode(() -> table().checkVersion(row(1))).doesNotThrowAnyException();
        assertThatThrownBy(() -> sys.snapshot().tableOfObject(T).checkVersion(row(1)))
                .isInstanceOf(RedoException.class);

        sys.delete("COL$", "OBJ#=500 INTCOL#=2");
        sys.update("COL$", "OBJ#=500 INTCOL#=3", "COL#=2 SEGCOL#=2 INTCOL#=2");
        sys.update("OBJ$", "OBJ#=500", "SPARE2=3");
        sys.commit();
        assertThatThrownBy(() -> table().checkVersion(row(2))).isInstanceOf(RedoException.class);
    }

    @Test
    void versionsAreComparedInSixteenBits() {
        sys.update("OBJ$", "OBJ#=500", "SPARE2=65541");
        Table table = sys.snapshot().tableOfObject(T);

        assertThatCode(() -> table.checkVersion(row(5))).doesNotThrowAnyException();
        assertThatThrownBy(() -> table.checkVersion(row(4))).isInstanceOf(RedoException.class);
    }

    private static RowChange row(int version) {
        RowChange row = new RowChange();
        row.reset(RowChange.Kind.INSERT, T, T, version);
        return row;
    }

    private Table table() {
        return dictionary.tableOfObject(T);
    }
}
