package io.redolent.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A change to one block, as redo or as undo, without its KTB field. */
record Op(int layer, int code, int dba, List<byte[]> fields) {
    static final int INDEX = 10;
    static final int ROW = 11;

    static Op of(int layer, int code, int dba, byte[]... fields) {
        return new Op(layer, code, dba, new ArrayList<>(Arrays.asList(fields)));
    }
}
