/** The options that say what to read, and the reading itself. */
@NullMarked
package io.redolent.cli.input;

import org.jspecify.annotations.NullMarked;
