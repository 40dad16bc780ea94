/** Reads rows as of an SCN, in the form in which redo holds them. */
@NullMarked
package io.redolent.connector.jdbc;

import org.jspecify.annotations.NullMarked;
