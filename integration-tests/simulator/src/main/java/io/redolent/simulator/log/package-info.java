/** Change vectors into records, log writes, blocks and files. Knows nothing of tables. */
@NullMarked
package io.redolent.simulator.log;

import org.jspecify.annotations.NullMarked;
