/** What a large catalog costs. */
@NullMarked
package io.redolent.benchmarks.dictionary;

import org.jspecify.annotations.NullMarked;
