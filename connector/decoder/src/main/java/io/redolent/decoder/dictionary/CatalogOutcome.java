package io.redolent.decoder.dictionary;

import java.util.List;

/** What a commit did to the dictionary. Store the history records before any offset passes the commit. */
public record CatalogOutcome(List<SchemaChange> schemaChanges, List<HistoryRecord> historyRecords) {}
