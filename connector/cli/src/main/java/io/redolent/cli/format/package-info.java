/** Changes as JSON lines and Avro files. */
@NullMarked
package io.redolent.cli.format;

import org.jspecify.annotations.NullMarked;
