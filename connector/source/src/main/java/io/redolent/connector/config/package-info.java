/** The settings and their checks. */
@NullMarked
package io.redolent.connector.config;

import org.jspecify.annotations.NullMarked;
