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
        int thread) {

    /** The next incarnation, which keeps the redo below the SCN. */
    LogIdentity afterResetlogs(long scn) {
        return new LogIdentity(
                databaseName, databaseId, activationId + 1, resetlogsId + 3600, scn, resetlogsId, resetlogsScn, thread);
    }
}
