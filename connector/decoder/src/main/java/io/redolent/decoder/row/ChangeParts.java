package io.redolent.decoder.row;

import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.SupplementalData;
import io.redolent.decoder.vector.UndecodableException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** One change while its undo and redo pairs are read, and the rules that then make two images of them. */
final class ChangeParts {
    private static final int NO_MARK = 0;

    final ImageParts before = new ImageParts(true);
    final ImageParts after = new ImageParts(false);

    private final BitSet setList = new BitSet();
    private boolean hasSetList;

    /** The first of the old row's trailing NULLs, where supplemental data says so. */
    private int trailingMark;

    private boolean suppliesNewRow;

    void start(RowChange change) {
        before.start(change.before());
        after.start(change.after());
        hasSetList = false;
        trailingMark = NO_MARK;
        suppliesNewRow = false;
    }

    void addSupplemental(SupplementalData supplemental, boolean ofNewRow) {
        ChangeVector undo = supplemental.vector();
        ImageParts into = ofNewRow ? after : before;
        int count = supplemental.columnCount();
        int splitFlags = supplemental.splitFlags();
        for (int i = 0; i < count; i++) {
            int column = supplemental.columnNumber(i);
            int field = supplemental.valueField(i);
            int offset = undo.offset(field, 0);
            int split = splitFlags == 0 ? 0 : SplitValues.flagsAt(splitFlags, i, count);
            if (split == 0) {
                into.supply(column, undo.bytes(), offset, undo.length(field));
            } else {
                long none = SplitValues.NO_ADDRESS;
                into.splitSupplemental.add(
                        ImageParts.checked(column),
                        new SplitValues.Part(split, undo.bytes(), offset, undo.length(field), none, none));
            }
        }
        if (count > 0 && supplemental.marksRowEnd() && undo.length(supplemental.valueField(count - 1)) == 0) {
            trailingMark = supplemental.columnNumber(count - 1);
        }
        suppliesNewRow |= ofNewRow && count > 0;
        if (supplemental.hasSetList()) {
            readSetList(supplemental);
        }
    }

    void finish(RowChange change) {
        if (before.hasSplitValues() || after.hasSplitValues()) {
            joinSplitValues(change.kind());
        }
        if (after.compressedColumns > 0 && !suppliesNewRow) {
            throw compressedRowNotLogged();
        }
        switch (change.kind()) {
            case INSERT -> finishInsert(change.after(), change.layout());
            case DELETE -> {
                if (listsWholeRow(before, change.layout())) {
                    StoredRows.implyNulls(change.before(), 1, change.layout());
                }
            }
            case UPDATE -> finishUpdate(change.before(), change.after(), change.layout());
        }
    }

    private void readSetList(SupplementalData supplemental) {
        hasSetList = true;
        setList.clear();
        for (int column = 1; column <= supplemental.setListColumns(); column++) {
            setList.set(ImageParts.checked(column), supplemental.isSet(column));
        }
    }

    private void finishInsert(RowImage row, RowLayout layout) {
        if (!listsWholeRow(after, layout)) {
            throw compressedRowNotLogged();
        }
        for (int column = 1; suppliesNewRow && column <= row.lastColumn(); column++) {
            row.setLogged(column, true);
        }
        if (after.compressedColumns > 0) {
            for (int column : layout.lobColumns()) {
                if (!row.has(column)) {
                    row.setChangedUnlogged(column);
                }
            }
        }
        StoredRows.implyNulls(row, 1, layout);
    }

    /** A compressed row's values come as supplemental data, which never has LOBs and need not have all the rest. */
    private static boolean listsWholeRow(ImageParts parts, RowLayout layout) {
        int end = parts.compressedColumns == 0 ? 0 : Math.max(parts.compressedColumns, parts.image.lastColumn());
        for (int column = 1; column <= end; column++) {
            if (!parts.image.has(column)
                    && (parts.isOld() || !layout.lobColumns().contains(column))) {
                return false;
            }
        }
        return true;
    }

    private void finishUpdate(RowImage old, RowImage row, RowLayout layout) {
        boolean compressed = before.compressedColumns > 0;
        int oldDataEnd = compressed ? old.lastColumn() : before.dataEnd;
        long firstGone = after.storesOnlyKey ? before.storedStart : after.storedEnd + 1L;
        for (long column = firstGone; column <= oldDataEnd; column++) {
            if (column > 0 && old.has((int) column) && !row.has((int) column)) {
                row.setNull((int) column);
            }
        }
        if (trailingMark != NO_MARK) {
            StoredRows.implyNulls(old, firstTrailingNull(layout), layout);
        }
        if (hasSetList) {
            applySetList(row);
        }
        boolean oldIsWhole = !compressed || listsWholeRow(before, layout);
        for (int column = Math.max(old.lastColumn(), row.lastColumn()); column > 0; column--) {
            if (!row.has(column)) {
                if (old.has(column)) {
                    row.imply(column, old);
                }
            } else if (!old.has(column)) {
                completeOld(old, row, column, oldIsWhole);
            }
        }
        List<RowLayout.AddedDefault> defaults = layout.addedDefaults();
        for (int i = 0; i < defaults.size(); i++) {
            if (defaults.get(i).guardColumn() != 0) {
                StoredRows.settleGuardedNulls(old, row, defaults.get(i), before.suppliedNulls);
            }
        }
    }

    /** A value that only the new row has lay past the end of the old one, unless it merely rode along. */
    private void completeOld(RowImage old, RowImage row, int column, boolean oldIsWhole) {
        boolean unchanged = !row.isLogged(column) && (hasSetList || after.compressedColumns == 0);
        if (unchanged) {
            old.imply(column, row);
        } else if (oldIsWhole) {
            old.implyNull(column);
        }
    }

    /** LOBs are not logged, so those right after the mark may hold values unless the row's end was seen. */
    private int firstTrailingNull(RowLayout layout) {
        if (before.storedEnd != ImageParts.UNKNOWN_END) {
            return Math.max(trailingMark, before.storedEnd + 1);
        }
        int column = trailingMark + 1;
        while (layout.lobColumns().contains(column)) {
            column++;
        }
        return column;
    }

    private void applySetList(RowImage row) {
        for (int column = Math.max(row.lastColumn(), setList.length() - 1); column > 0; column--) {
            if (setList.get(column) && !row.has(column)) {
                row.setNull(column);
            }
            row.setLogged(column, setList.get(column));
        }
    }

    private void joinSplitValues(RowChange.Kind kind) {
        for (int column : before.splitValues.columns()) {
            if (kind != RowChange.Kind.UPDATE || !movedInPart(column)) {
                joinData(before, column);
            }
        }
        for (int column : after.splitValues.columns()) {
            if (kind != RowChange.Kind.UPDATE || !movedInPart(column)) {
                joinData(after, column);
            }
        }
        joinSupplemental(before);
        joinSupplemental(after);
    }

    /** An update that rewrites only some of a value's pieces has not changed it, and does not log it whole. */
    private boolean movedInPart(int column) {
        return (!before.splitValues.isComplete(column) || before.splitValues.skipsPiece(column))
                && Arrays.equals(before.splitValues.join(column), after.splitValues.join(column));
    }

    private static void joinData(ImageParts parts, int column) {
        byte[] value = whole(parts.splitValues, column);
        parts.put(column, value, 0, value.length);
    }

    private static void joinSupplemental(ImageParts parts) {
        for (int column : parts.splitSupplemental.columns()) {
            if (!parts.image.has(column)) {
                byte[] value = whole(parts.splitSupplemental, column);
                parts.supply(column, value, 0, value.length);
            }
        }
    }

    private static byte[] whole(SplitValues values, int column) {
        if (!values.isComplete(column)) {
            throw new UndecodableException("the value in stored column " + column + " lacks one of its pieces");
        }
        return values.join(column);
    }

    private static UndecodableException compressedRowNotLogged() {
        return new UndecodableException("a compressed row's values are not all in its supplemental data;"
                + " ALTER TABLE ... ADD SUPPLEMENTAL LOG DATA (ALL) COLUMNS logs them");
    }
}
