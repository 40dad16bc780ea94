package io.redolent.simulator.log;

/** A release, by the compatibility version that its logs carry. */
public enum Version {
    V11_2(0x0b200400),
    V12_1(0x0c100200),
    V12_2(0x0c200000),
    V18(0x12000000),
    V19(0x13000000),
    V21(0x15000000),
    V23(0x17060000);

    private final int code;

    Version(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    public boolean atLeast(Version other) {
        return code >= other.code;
    }
}
