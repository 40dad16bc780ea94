/** Catalog rows, versioned by SCN, to tables, columns and keys. Knows nothing of output. */
@NullMarked
package io.redolent.decoder.dictionary;

import org.jspecify.annotations.NullMarked;
