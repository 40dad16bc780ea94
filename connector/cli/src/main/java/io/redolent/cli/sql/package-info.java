/** Changes as LogMiner's SQL_REDO and SQL_UNDO. */
@NullMarked
package io.redolent.cli.sql;

import org.jspecify.annotations.NullMarked;
