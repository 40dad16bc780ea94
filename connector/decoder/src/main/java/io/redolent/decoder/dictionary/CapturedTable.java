package io.redolent.decoder.dictionary;

/** A table that the selection wants, and where its data lies. */
record CapturedTable(Table table, TableParts parts) {}
