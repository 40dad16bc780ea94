package io.redolent.converters;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * {@link Struct#put} checks each value against its schema, and a nested struct again at each level, which costs more
 * than decoding the row. Our values and their schemas are made together, so we fill structs directly, and tests check them.
 */
public final class Structs {
    private static final VarHandle VALUES = findValues();

    private Structs() {}

    /** The struct's own array, by field index. */
    public static @Nullable Object[] slots(Struct struct) {
        return (Object[]) VALUES.get(struct);
    }

    private static VarHandle findValues() {
        try {
            return MethodHandles.privateLookupIn(Struct.class, MethodHandles.lookup())
                    .findVarHandle(Struct.class, "values", Object[].class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This version of Kafka Connect is not supported", e);
        }
    }
}
