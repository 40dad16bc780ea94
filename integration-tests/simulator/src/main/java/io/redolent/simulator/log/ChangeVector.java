package io.redolent.simulator.log;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One change to one block. {@code type} is the header's TYP byte. */
public record ChangeVector(
        int layer, int operation, int blockClass, int dba, int dataObjectId, int type, List<byte[]> fields) {
    private static final int DATA_BLOCK = 1;
    private static final int MARKER = 6;
    private static final int ENCRYPTED = 0x80;

    public static ChangeVector onData(int layer, int operation, int dba, int dataObjectId, List<byte[]> fields) {
        return new ChangeVector(layer, operation, DATA_BLOCK, dba, dataObjectId, 0, fields);
    }

    public static ChangeVector onUndo(int operation, int blockClass, int dba, List<byte[]> fields) {
        return new ChangeVector(5, operation, blockClass, dba, -1, 0, fields);
    }

    /** A vector that changes no block. */
    public static ChangeVector marker(int layer, int operation, List<byte[]> fields) {
        return new ChangeVector(layer, operation, 0, 0, 0, MARKER, fields);
    }

    public boolean is(int otherLayer, int otherOperation) {
        return layer == otherLayer && operation == otherOperation;
    }

    /** Another change to the same block. */
    public ChangeVector replacedBy(int newLayer, int newOperation, byte[]... newFields) {
        return onData(newLayer, newOperation, dba, dataObjectId, List.of(newFields));
    }

    /** As tablespace encryption leaves it: the header and the lengths readable, the fields not. */
    public ChangeVector encrypted(SplittableRandom random) {
        List<byte[]> hidden = new ArrayList<>();
        for (byte[] field : fields) {
            byte[] noise = new byte[field.length];
            random.nextBytes(noise);
            hidden.add(noise);
        }
        return new ChangeVector(layer, operation, blockClass, dba, dataObjectId, type | ENCRYPTED, hidden);
    }
}
