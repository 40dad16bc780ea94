/** The connector's speed, latency and memory. */
@NullMarked
package io.redolent.benchmarks.connector;

import org.jspecify.annotations.NullMarked;
