package io.redolent.decoder.vector;

/** The flag byte of a row piece, which dumps print as {@code KCHDFLPN}. */
public final class RowFlags {
    public static final int CLUSTER_KEY = 0x80;
    public static final int CLUSTER_MEMBER = 0x40;
    public static final int HEAD = 0x20;
    public static final int FIRST = 0x08;
    public static final int LAST = 0x04;
    public static final int CONTINUES_PREVIOUS = 0x02;
    public static final int CONTINUED_IN_NEXT = 0x01;
    public static final int WHOLE_ROW = HEAD | FIRST | LAST;

    private RowFlags() {}
}
