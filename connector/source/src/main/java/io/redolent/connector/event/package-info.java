/** Turns committed transactions into Connect records. */
@NullMarked
package io.redolent.connector.event;

import org.jspecify.annotations.NullMarked;
