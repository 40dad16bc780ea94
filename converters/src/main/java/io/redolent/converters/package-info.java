/** What the connector, the converter and the sink transform share. */
@NullMarked
package io.redolent.converters;

import org.jspecify.annotations.NullMarked;
