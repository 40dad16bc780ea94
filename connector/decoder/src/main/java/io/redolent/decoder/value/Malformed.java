package io.redolent.decoder.value;

import io.redolent.decoder.RedoException;

/** Errors for bytes that are no value of their type. They never quote the bytes, which are a user's data. */
final class Malformed {
    private Malformed() {}

    static RedoException value(DataType type, String why) {
        return new RedoException("Malformed " + type.sqlName() + " value: " + why);
    }

    static RedoException length(DataType type, int length) {
        return value(type, "it cannot be " + length + " bytes long");
    }

    static RedoException text(CharacterSet set) {
        return new RedoException("Malformed text: it holds bytes that are not valid in the character set " + set);
    }
}
