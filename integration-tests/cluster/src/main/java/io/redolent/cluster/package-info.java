/** Real services on loopback, for the demo, the end-to-end tests and the benchmarks. Start at {@link Cluster}. */
@NullMarked
package io.redolent.cluster;

import org.jspecify.annotations.NullMarked;
