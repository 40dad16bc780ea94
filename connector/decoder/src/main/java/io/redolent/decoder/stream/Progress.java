package io.redolent.decoder.stream;

/** Redo was passed that held nothing to send. Storing the position lets its logs age out. */
public record Progress(Position position) implements StreamEvent {}
