/** Joins the stages into one stream of committed changes, for the connector and the command alike. */
@NullMarked
package io.redolent.decoder.stream;

import org.jspecify.annotations.NullMarked;
