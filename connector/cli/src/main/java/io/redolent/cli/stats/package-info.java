/** Who and what makes the redo. */
@NullMarked
package io.redolent.cli.stats;

import org.jspecify.annotations.NullMarked;
