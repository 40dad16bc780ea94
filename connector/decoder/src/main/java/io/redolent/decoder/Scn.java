package io.redolent.decoder;

/** A system change number: Oracle's logical clock. */
public record Scn(long value) implements Comparable<Scn> {
    @Override
    public int compareTo(Scn other) {
        return Long.compare(value, other.value);
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}
