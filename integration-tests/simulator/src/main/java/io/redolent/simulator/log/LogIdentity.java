package io.redolent.simulator.log;

/** The database, incarnation and thread that a series of logs belongs to. */
public record LogIdentity(
        String databaseName,
        long databaseId,
        long activationId,
        long resetlogsId,
        long resetlogsScn,
        long previousResetlogsId,
        long previousResetlogsScn,
        int thread) {}
