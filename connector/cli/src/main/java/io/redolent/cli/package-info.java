/** The redolent command and its subcommands. */
@NullMarked
package io.redolent.cli;

import org.jspecify.annotations.NullMarked;
