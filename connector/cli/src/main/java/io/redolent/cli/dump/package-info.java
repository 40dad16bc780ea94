/** Redo records in the layout of Oracle's log dumps. */
@NullMarked
package io.redolent.cli.dump;

import org.jspecify.annotations.NullMarked;
