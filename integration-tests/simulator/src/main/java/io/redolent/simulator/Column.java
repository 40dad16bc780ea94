package io.redolent.simulator;

import io.redolent.simulator.value.Type;

/** {@code segment} is the column's place in the stored row, from 0. */
public record Column(String name, Type type, boolean notNull, int segment) {}
