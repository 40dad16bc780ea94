/** A model of a database whose transactions write redo as Oracle's do. Start at {@link Database}. */
@NullMarked
package io.redolent.simulator;

import org.jspecify.annotations.NullMarked;
