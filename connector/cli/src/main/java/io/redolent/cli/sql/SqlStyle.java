package io.redolent.cli.sql;

import java.time.ZoneId;

/** How SQL is laid out. With outcomes, each transaction ends in its commit or rollback. */
public record SqlStyle(
        boolean undo, boolean pretty, boolean withDelimiters, boolean withRowIds, boolean withOutcomes, ZoneId zone) {}
