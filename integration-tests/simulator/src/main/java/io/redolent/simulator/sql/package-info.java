/** A JDBC driver that lets H2 answer Oracle's flashback queries. */
@NullMarked
package io.redolent.simulator.sql;

import org.jspecify.annotations.NullMarked;
