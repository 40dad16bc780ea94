package io.redolent.decoder.log;

/** The start of one write of the log writer (an LWN): the only kind of place where reading can begin. */
public record LwnAddress(int thread, long sequence, long block) {}
