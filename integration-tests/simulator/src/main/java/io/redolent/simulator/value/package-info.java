/** Column types, with each value's stored bytes and exact text. */
@NullMarked
package io.redolent.simulator.value;

import org.jspecify.annotations.NullMarked;
