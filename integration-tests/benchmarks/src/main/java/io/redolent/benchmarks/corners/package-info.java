/** Times the paths that the other benchmarks leave out. */
@NullMarked
package io.redolent.benchmarks.corners;

import org.jspecify.annotations.NullMarked;
