/** Redo decoding beside OpenLogReplicator: whether it reads the simulator's logs alike, and how fast. */
@NullMarked
package io.redolent.benchmarks.decode;

import org.jspecify.annotations.NullMarked;
