package io.redolent.decoder.transaction;

/** Who ran a transaction. The names are in the database character set, and empty if redo does not tell. */
public record Session(int serialNumber, byte[] userName, byte[] clientId) {}
