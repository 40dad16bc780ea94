/** Typed views of the change vectors in a record. Knows nothing of transactions. */
@NullMarked
package io.redolent.decoder.vector;

import org.jspecify.annotations.NullMarked;
