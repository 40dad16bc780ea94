/** Files to checked blocks to records in SCN order. Knows nothing of opcodes. */
@NullMarked
package io.redolent.decoder.log;

import org.jspecify.annotations.NullMarked;
