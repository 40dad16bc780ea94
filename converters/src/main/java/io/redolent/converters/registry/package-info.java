/** A client for the schema registry's REST API. */
@NullMarked
package io.redolent.converters.registry;

import org.jspecify.annotations.NullMarked;
