/** Our Avro converter beside Confluent's. */
@NullMarked
package io.redolent.benchmarks.converter;

import org.jspecify.annotations.NullMarked;
