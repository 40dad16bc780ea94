package io.redolent.decoder.stream;

import io.redolent.decoder.Scn;

/** The first transaction to deliver. One that is open at that point is delivered whole. */
public sealed interface Start {
    /** The first that commits after the dictionary's SCN. */
    record Earliest() implements Start {}

    /** The first that commits at this SCN or later. */
    record AtScn(Scn scn) implements Start {}

    record AfterScn(Scn scn) implements Start {}

    record Resume(Position position) implements Start {}
}
