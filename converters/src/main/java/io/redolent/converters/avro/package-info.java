/** Converts between Connect data and Avro in Confluent's wire format. */
@NullMarked
package io.redolent.converters.avro;

import org.jspecify.annotations.NullMarked;
