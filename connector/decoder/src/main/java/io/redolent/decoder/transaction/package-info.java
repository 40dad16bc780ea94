/** Vectors to committed transactions, with rollbacks applied. Knows nothing of columns. */
@NullMarked
package io.redolent.decoder.transaction;

import org.jspecify.annotations.NullMarked;
