package io.redolent.decoder.transaction;

import java.util.List;

/**
 * A DDL statement as its transaction announced it.
 *
 * @param command the code of {@code V$SQLCOMMAND}
 * @param objectId the object that the statement names, or 0
 * @param objectVersion that object's version afterwards, or 0
 * @param listedObjectIds further objects that the marker lists
 * @param text the statement in the database character set; it may hold a password
 */
public record DdlStatement(int command, int objectId, int objectVersion, List<Integer> listedObjectIds, byte[] text) {
    public static final int CREATE_TABLE = 1;
    public static final int TRUNCATE_TABLE = 85;
}
