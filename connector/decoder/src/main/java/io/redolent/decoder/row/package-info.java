/** Row pieces and LOB pages to before and after images as bytes. Knows nothing of names or types. */
@NullMarked
package io.redolent.decoder.row;

import org.jspecify.annotations.NullMarked;
