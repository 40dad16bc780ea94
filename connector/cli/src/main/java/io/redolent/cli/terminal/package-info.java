/** Standard output, messages and progress. */
@NullMarked
package io.redolent.cli.terminal;

import org.jspecify.annotations.NullMarked;
