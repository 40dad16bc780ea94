package io.redolent.decoder.log;

/** One life of a database: each OPEN RESETLOGS starts another. An id of 0 means "not known yet". */
public record Incarnation(long databaseId, long resetlogsId) {}
