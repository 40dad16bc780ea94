/** Logs, tables and their histories as text for people. */
@NullMarked
package io.redolent.cli.report;

import org.jspecify.annotations.NullMarked;
