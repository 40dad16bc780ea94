/** Turns a column's stored bytes and its type into a Java value, or into exact text. */
@NullMarked
package io.redolent.decoder.value;

import org.jspecify.annotations.NullMarked;
