package io.redolent.simulator;

import io.redolent.simulator.Segment.Place;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The undo and redo pairs of one row change. Writing them adds the supplemental data that ties them together. */
final class Pairs {
    static final int UPDATE = 1;
    static final int INSERT = 2;
    static final int DELETE = 4;
    static final int CLUSTER_KEY = 8;
    static final int LOCK = 0x10;
    private static final int FIRST_PAIR = 0x08;
    private static final int LAST_PAIR = 0x04;
    private static final int SHORT_FORM = 0x10;
    private static final int ROW_ENDS = 0x40;

    private final Table table;
    private final Format format;
    private final int kind;
    private final Place head;
    private final List<Pair> pairs = new ArrayList<>(2);

    /** One pair, and the supplemental columns that its undo carries. */
    static final class Pair {
        private final Segment segment;
        private final Place place;
        private final Op undo;
        private final Op redo;
        private final List<Integer> columns = new ArrayList<>();
        private final List<byte[]> values = new ArrayList<>();
        private int undoStart;
        private int redoStart;
        private int flags;
        private boolean compressed;
        private boolean defaults;
        private @Nullable BitSet assigned;

        private Pair(Segment segment, Place place, Op undo, Op redo) {
            this.segment = segment;
            this.place = place;
            this.undo = undo;
            this.redo = redo;
        }

        /** The segment columns, from 0, at which the row data of each side starts; -1 for a side that has none. */
        Pair startingAt(int undoColumn, int redoColumn) {
            undoStart = undoColumn + 1;
            redoStart = redoColumn + 1;
            return this;
        }

        Pair log(int column, byte[] value) {
            columns.add(column + 1);
            values.add(value);
            return this;
        }

        /** The first or last supplemental value is only a part, by the flags of {@link Piece}. */
        void split(int pieceFlags) {
            flags |= pieceFlags;
        }

        /** Says that the stored row ended before this column. */
        void markEnd(int column) {
            log(column, RowState.NULL);
            flags |= ROW_ENDS;
        }

        /** Its supplemental values are defaults that the row does not store. */
        void givesDefaults() {
            defaults = true;
        }

        /** The row data is opaque. For an update, {@code set} tells which columns the statement named. */
        void compressed(@Nullable BitSet set) {
            compressed = true;
            assigned = set;
        }
    }

    Pairs(Table table, int kind, Place head) {
        this.table = table;
        this.format = table.database.format;
        this.kind = kind;
        this.head = head;
    }

    Pair add(Segment segment, Place place, Op undo, Op redo) {
        Pair pair = new Pair(segment, place, undo, redo);
        pairs.add(pair);
        return pair;
    }

    boolean supplies(int column) {
        return pairs.stream().anyMatch(pair -> pair.columns.contains(column + 1));
    }

    Pair first() {
        return pairs.get(0);
    }

    void write(UndoChain chain) {
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            if (table.spec.rowDependencies && hasRowScn(pair.undo)) {
                pair.undo
                        .fields()
                        .add(format.struct(8).scn(0, table.database.scn()).bytes());
            }
            if (table.database.settings.supplementalLogging) {
                supplement(pair, (i == 0 ? FIRST_PAIR : 0) | (i == pairs.size() - 1 ? LAST_PAIR : 0));
            }
            chain.change(pair.segment, pair.undo, pair.redo, table.spec.encrypted);
        }
    }

    private static boolean hasRowScn(Op undo) {
        int code = undo.code();
        return undo.layer() == Op.ROW
                && (code == RowOps.IRP || code == RowOps.ORP || code == RowOps.DRP || code == RowOps.URP);
    }

    private void supplement(Pair pair, int position) {
        List<byte[]> fields = pair.undo.fields();
        boolean inIndex = pair.undo.layer() == Op.INDEX;
        fields.get(0)[inIndex ? 2 : 10] |= (byte) (inIndex ? 0x80 : 0x20);
        boolean isHead = !inIndex && pair.place.equals(head) && pair.undo.code() != RowOps.LMN;
        Struct header = header(isHead ? 20 : 28)
                .u8(1, pair.flags | position | (isHead ? SHORT_FORM : 0))
                .u16(2, pair.columns.size())
                .u16(6, pair.undoStart)
                .u16(8, pair.redoStart)
                .u16(12, (kind == UPDATE ? 0x1000 : 0) | (pair.compressed ? 0x0800 : 0) | (pair.defaults ? 0x0400 : 0))
                .u16(16, pair.assigned == null ? 0 : 0x2000);
        fields.add(header.bytes());
        if (pair.redo.layer() == Op.ROW && pair.redo.code() == RowOps.LMN) {
            pair.redo.fields().add(header(28).bytes());
        }
        if (!pair.columns.isEmpty()) {
            addColumns(pair, fields, inIndex ? 0 : 0xffff);
        }
        if (pair.assigned != null) {
            fields.add(format.shorts(table.storedCount()));
            fields.add(Arrays.copyOf(pair.assigned.toByteArray(), (table.storedCount() + 7) / 8));
        }
    }

    private Struct header(int size) {
        Struct header = format.struct(size).u8(0, kind).u16(4, table.objectVersion);
        return size == 20 ? header : header.u32(20, head.dba()).u16(24, head.slot());
    }

    private void addColumns(Pair pair, List<byte[]> fields, int nullLength) {
        int[] numbers = new int[pair.columns.size()];
        int[] lengths = new int[numbers.length];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = pair.columns.get(i);
            lengths[i] = pair.values.get(i).length == 0 ? nullLength : pair.values.get(i).length;
        }
        fields.add(format.shorts(numbers));
        fields.add(format.shorts(lengths));
        fields.addAll(pair.values);
    }
}
