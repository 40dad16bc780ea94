package io.redolent.decoder.transaction;

import io.redolent.decoder.log.ReadPoint;
import org.jspecify.annotations.Nullable;

/** A point to read again from, numbered in reading order so that the oldest of several can be told. */
public record Anchor(long order, ReadPoint point) {
    public Anchor orOlder(@Nullable Anchor other) {
        return other != null && other.order < order ? other : this;
    }
}
