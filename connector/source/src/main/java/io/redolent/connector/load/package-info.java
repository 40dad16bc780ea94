/** Loads tables into the stream, at the first start and on a signal. */
@NullMarked
package io.redolent.connector.load;

import org.jspecify.annotations.NullMarked;
