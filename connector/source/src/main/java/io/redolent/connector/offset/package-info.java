/** What Connect stores so that capture can resume after any record. */
@NullMarked
package io.redolent.connector.offset;

import org.jspecify.annotations.NullMarked;
