/** Completes partial rows from the database. */
@NullMarked
package io.redolent.connector.reselect;

import org.jspecify.annotations.NullMarked;
