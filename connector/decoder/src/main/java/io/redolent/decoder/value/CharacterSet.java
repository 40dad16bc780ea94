package io.redolent.decoder.value;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The character sets that can be decoded, by Oracle's names and ids. */
public enum CharacterSet {
    US7ASCII(1, "US-ASCII"),
    WE8ISO8859P1(31, "ISO-8859-1"),
    WE8ISO8859P15(46, "ISO-8859-15"),
    WE8MSWIN1252(178, "windows-1252"),
    UTF8(871, "CESU-8"),
    AL32UTF8(873, "UTF-8"),
    AL16UTF16(2000, "UTF-16BE");

    private final int id;
    private final String javaName;

    CharacterSet(int id, String javaName) {
        this.id = id;
        this.javaName = javaName;
    }

    public static @Nullable CharacterSet byId(int id) {
        for (CharacterSet set : values()) {
            if (set.id == id) {
                return set;
            }
        }
        return null;
    }

    public static @Nullable CharacterSet byName(String name) {
        for (CharacterSet set : values()) {
            if (set.name().equalsIgnoreCase(name)) {
                return set;
            }
        }
        return null;
    }

    public int id() {
        return id;
    }

    /** Oracle numbers its multibyte sets from 800. */
    public boolean isMultibyte() {
        return id >= 800;
    }

    /** Bytes that are not valid in this set are an error, never a replacement character. */
    public String decode(byte[] bytes, int offset, int length) {
        try {
            return Charset.forName(javaName)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes, offset, length))
                    .toString();
        } catch (CharacterCodingException e) {
            throw Malformed.text(this);
        }
    }

    void appendText(byte[] bytes, int offset, int length, Utf8Buffer out) {
        if (this != AL16UTF16 && Words.skipAscii(bytes, offset, offset + length) == offset + length) {
            out.append(bytes, offset, length);
        } else {
            out.append(decode(bytes, offset, length));
        }
    }
}
