package io.redolent.decoder.transaction;

import io.redolent.decoder.RedoAddress;
import io.redolent.decoder.RedoException;

/**
 * Why a table's changes cannot be captured.
 *
 * @param subject such as "table APP.ORDERS"
 * @param reason a clause, which may go on to say how to prevent it
 */
public record Refusal(String subject, RedoAddress address, String reason) {
    /** The error for redo that must be passed, at the given SCN, before capture can go on. */
    public RedoException stop(long scn) {
        return new RedoException("Cannot capture " + subject + " at " + address + ": " + reason
                + ". To go on, leave the table out of capture, or reload it and start after SCN " + scn + ".");
    }

    /** The error when the subject is a catalog table. */
    public RedoException stopFollowingDdl() {
        return new RedoException("Cannot follow DDL through " + subject + " at " + address + ": " + reason
                + ". To go on, start from a dictionary that was taken later.");
    }
}
