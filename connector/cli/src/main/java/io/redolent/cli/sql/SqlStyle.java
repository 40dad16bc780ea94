package io.redolent.cli.sql;

import io.redolent.decoder.dictionary.Table;
import java.time.ZoneId;
import java.util.function.Predicate;

/**
 * How SQL is laid out.
 *
 * @param withOutcomes whether each transaction ends in its commit or rollback
 * @param lacksColumns whether the options exclude any column of a table
 */
public record SqlStyle(
        boolean undo,
        boolean pretty,
        boolean withDelimiters,
        boolean withRowIds,
        boolean withOutcomes,
        ZoneId zone,
        Predicate<Table> lacksColumns) {}
