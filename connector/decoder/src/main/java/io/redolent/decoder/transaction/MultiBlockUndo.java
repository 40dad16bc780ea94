package io.redolent.decoder.transaction;

import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.UndecodableException;
import io.redolent.decoder.vector.UndoHeader;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Joins the parts of an undo record that was too large for its block. They are logged from the tail to the head. */
final class MultiBlockUndo {
    private static final int MOST_PARTS = 256;
    private static final int LARGEST_U16 = 0xffff;

    private final Deque<ChangeVector> parts = new ArrayDeque<>();

    void add(ChangeVector part) {
        if (parts.size() == MOST_PARTS) {
            throw new UndecodableException("an undo record has more than " + MOST_PARTS + " parts");
        }
        byte[] bytes = Arrays.copyOfRange(part.bytes(), part.start(), part.end());
        ChangeVector copy = new ChangeVector();
        copy.wrap(bytes, 0, bytes.length, part.format());
        parts.addFirst(copy);
    }

    /** The undo as Oracle would have logged it in one block. */
    ChangeVector joinTo(ChangeVector head) {
        parts.addFirst(head);
        List<ByteArrayOutputStream> fields = new ArrayList<>();
        UndoHeader header = new UndoHeader();
        boolean continued = false;
        for (ChangeVector part : parts) {
            for (int field = part == head ? 1 : UndoHeader.FIRST_BODY_FIELD; field <= part.fieldCount(); field++) {
                if (!continued) {
                    fields.add(new ByteArrayOutputStream());
                }
                fields.get(fields.size() - 1).write(part.bytes(), part.offset(field, 0), part.length(field));
                continued = false;
            }
            continued = header.wrap(part).splitsLastField();
        }
        return vectorOf(head, fields);
    }

    private static ChangeVector vectorOf(ChangeVector head, List<ByteArrayOutputStream> fields) {
        int listSize = 2 * (fields.size() + 1);
        int at = head.headerLength() + ChangeVector.padded(listSize);
        int length = at;
        for (ByteArrayOutputStream field : fields) {
            length += ChangeVector.padded(field.size());
        }
        ByteBuffer joined = ByteBuffer.allocate(length)
                .order(head.bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .put(head.bytes(), head.start(), head.headerLength())
                .putShort(u16(listSize));
        for (ByteArrayOutputStream field : fields) {
            joined.putShort(u16(field.size())).put(at, field.toByteArray());
            at += ChangeVector.padded(field.size());
        }
        ChangeVector vector = new ChangeVector();
        vector.wrap(joined.array(), 0, length, head.format());
        return vector;
    }

    private static short u16(int size) {
        if (size > LARGEST_U16) {
            throw new UndecodableException("the parts of an undo record add up to more than an undo record can hold");
        }
        return (short) size;
    }
}
