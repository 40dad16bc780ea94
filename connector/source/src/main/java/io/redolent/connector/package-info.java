/** The connector, its task, and the thread that runs the decoder for it. */
@NullMarked
package io.redolent.connector;

import org.jspecify.annotations.NullMarked;
