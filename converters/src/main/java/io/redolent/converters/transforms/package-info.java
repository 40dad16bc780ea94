/** The transform with which Debezium's JDBC sink keeps a target equal to its source. */
@NullMarked
package io.redolent.converters.transforms;

import org.jspecify.annotations.NullMarked;
