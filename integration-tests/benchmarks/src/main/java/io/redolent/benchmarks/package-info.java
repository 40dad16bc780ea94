/** Benchmarks, and comparisons with other tools. */
@NullMarked
package io.redolent.benchmarks;

import org.jspecify.annotations.NullMarked;
