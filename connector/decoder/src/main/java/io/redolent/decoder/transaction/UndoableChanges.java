package io.redolent.decoder.transaction;

import io.redolent.decoder.log.RedoRecord;
import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.IndexLeafChange;
import io.redolent.decoder.vector.LobIndexEntry;
import io.redolent.decoder.vector.Opcodes;
import io.redolent.decoder.vector.PackedXid;
import io.redolent.decoder.vector.UndoHeader;
import org.jspecify.annotations.Nullable;

/** Keeps the changes that have an undo record, and takes them back, newest first, when Oracle applies that undo. */
final class UndoableChanges {
    private final UndoHeader header = new UndoHeader();
    private final UndoHeader keptHeader = new UndoHeader();
    private final StoredChange kept = new StoredChange();
    private final CaptureFilter filter;
    private final OpenTransactions open;
    private final ChangeStore store;
    private final LossListener losses;
    private final boolean keepsRolledBack;

    UndoableChanges(
            CaptureFilter filter,
            OpenTransactions open,
            ChangeStore store,
            LossListener losses,
            boolean keepsRolledBack) {
        this.filter = filter;
        this.open = open;
        this.store = store;
        this.losses = losses;
        this.keepsRolledBack = keepsRolledBack;
    }

    void add(RedoRecord record, ChangeVector undo, @Nullable ChangeVector redo) {
        long xid = header.wrap(undo).xid();
        if (xid == PackedXid.NONE) {
            if (isWanted()) {
                Refusal refusal = refusal(record, "a change to it belongs to no transaction");
                losses.lost(filter.ofObject(header.objectId()), header.dataObjectId(), refusal);
            }
            return;
        }
        Transaction transaction = open.findOrOpen(undo.containerId(), xid, record, false);
        if (header.awaitsHead()) {
            if (transaction.undoParts == null) {
                transaction.undoParts = new MultiBlockUndo();
            }
            transaction.undoParts.add(undo);
            return;
        }
        MultiBlockUndo parts = transaction.undoParts;
        transaction.undoParts = null;
        transaction.changeCount++;
        if (transaction.undoSinceBlock >= 0) {
            transaction.undoSinceBlock++;
        }
        Interest interest = header.undoesData() ? filter.ofObject(header.objectId()) : Interest.NONE;
        if (interest == Interest.NONE || (interest == Interest.UNKNOWN && !transaction.mayCreateTable())) {
            return;
        }
        if (header.isHead() != (parts != null)) {
            refuseIfWhole(transaction, record, "an undo record that spans blocks lacks a part");
            return;
        }
        if (interest == Interest.CAPTURED && !check(transaction, record, undo, redo)) {
            return;
        }
        keep(transaction, record, interest, parts == null ? undo : parts.joinTo(undo), redo);
    }

    void takeBack(RedoRecord record, ChangeVector applied) {
        Transaction transaction =
                open.inSeat(applied.containerId(), header.wrap(applied).xidWithoutSequence());
        if (transaction == null) {
            return;
        }
        transaction.partlyRolledBack = true;
        boolean removed = removeIfApplied(transaction.rows) || removeIfApplied(transaction.catalogRows);
        if (header.awaitsHead() && !removed) {
            return;
        }
        if (!removed && isWanted()) {
            refuseIfWhole(transaction, record, "a rollback does not undo the transaction's newest change");
        }
        if (transaction.undoSinceBlock >= 0) {
            guardDirectLoad(transaction, record);
        }
    }

    ChangeLog rowsOf(Transaction transaction) {
        if (transaction.rows == null) {
            transaction.rows = transaction.own(store.newLog());
        }
        return transaction.rows;
    }

    /** Parallel DML commits in several transactions, and sending one of them would send a part of a statement. */
    void refuseIfParallel(Transaction transaction, RedoRecord record, int objectId, int dataObjectId) {
        if (transaction.parentXid == PackedXid.NONE || transaction.refusal != null) {
            return;
        }
        Refusal refusal = new Refusal(
                filter.describe(objectId, dataObjectId),
                record.address(),
                "parallel DML changed it, which cannot be decoded; ALTER SESSION DISABLE PARALLEL DML prevents this");
        transaction.refuse(refusal);
        Transaction parent = open.find(transaction.containerId, transaction.parentXid);
        if (parent != null) {
            parent.refuse(refusal);
        }
    }

    private boolean isWanted() {
        Interest interest = header.undoesData() ? filter.ofObject(header.objectId()) : Interest.NONE;
        return interest == Interest.CAPTURED || interest == Interest.CATALOG;
    }

    /** Refuses before anything is sent what the row stage would refuse halfway through the transaction. */
    private boolean check(Transaction transaction, RedoRecord record, ChangeVector undo, @Nullable ChangeVector redo) {
        refuseIfParallel(transaction, record, header.objectId(), header.dataObjectId());
        if (redo != null
                && !Opcodes.isDecodedWithUndo(redo.opcode())
                && !Opcodes.carriesNoRowData(redo.opcode())
                && (redo.layer() != Opcodes.INDEX_LAYER || IndexLeafChange.hasSupplementalData(undo))) {
            transaction.refuse(refusal(record, "opcode " + Opcodes.name(redo.opcode()) + " cannot be decoded"));
        }
        return transaction.refusal == null;
    }

    private void keep(
            Transaction transaction,
            RedoRecord record,
            Interest interest,
            ChangeVector undo,
            @Nullable ChangeVector redo) {
        int ordinal = transaction.changeCount;
        if (interest == Interest.CATALOG) {
            if (transaction.catalogRows == null) {
                transaction.catalogRows = transaction.own(store.newLog());
            }
            transaction.catalogRows.append(record, ordinal, false, undo, redo);
            return;
        }
        int opcode = header.undoOpcode();
        if (opcode != Opcodes.UNDO_OF_ROW && (opcode == Opcodes.UNDO_OF_SECUREFILE || LobIndexEntry.isUndoneBy(undo))) {
            transaction.writesLobs = true;
        }
        transaction.touched.add(header.objectId(), false);
        boolean unknown = interest == Interest.UNKNOWN;
        rowsOf(transaction).append(record, ordinal, unknown, undo, redo);
        if (keepsRolledBack) {
            if (transaction.attemptedRows == null) {
                transaction.attemptedRows = transaction.own(store.newLog());
            }
            transaction.attemptedRows.append(record, ordinal, unknown, undo, redo);
        }
    }

    private boolean removeIfApplied(@Nullable ChangeLog log) {
        if (log == null || !log.readLast(kept) || !kept.hasUndo() || !header.applies(keptHeader.wrap(kept.undo()))) {
            return false;
        }
        log.removeLast(kept);
        return true;
    }

    /**
     * Loaded blocks have no undo of their own. A rollback that stops short of them ends on the row change that began a
     * later statement; any other may have cancelled the load.
     */
    private void guardDirectLoad(Transaction transaction, RedoRecord record) {
        int remaining = transaction.undoSinceBlock - 1;
        transaction.undoSinceBlock = Math.max(0, remaining);
        if (remaining < 0 || (remaining == 0 && header.undoOpcode() != Opcodes.UNDO_OF_ROW)) {
            transaction.refuse(new Refusal(
                    "the table that transaction " + transaction.xid() + " loaded by direct path",
                    record.address(),
                    "part of the transaction was rolled back, and redo does not say whether the load was"));
        }
    }

    private void refuseIfWhole(Transaction transaction, RedoRecord record, String reason) {
        if (!transaction.whole) {
            return;
        }
        if (filter.ofObject(header.objectId()) != Interest.CATALOG) {
            transaction.refuse(refusal(record, reason));
        } else if (transaction.catalogRefusal == null) {
            transaction.catalogRefusal = refusal(record, reason);
        }
    }

    private Refusal refusal(RedoRecord record, String reason) {
        return new Refusal(filter.describe(header.objectId(), header.dataObjectId()), record.address(), reason);
    }
}
