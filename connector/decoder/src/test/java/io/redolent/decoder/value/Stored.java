package io.redolent.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;

/** A value in the middle of other bytes, as it lies in redo. */
record Stored(byte[] bytes, int offset, int length) {
    static Stored of(byte[] value) {
        byte[] padded = new byte[value.length + 6];
        Arrays.fill(padded, (byte) 0xb1);
        System.arraycopy(value, 0, padded, 3, value.length);
        return new Stored(padded, 3, value.length);
    }

    static Stored hex(String hex) {
        return of(HexFormat.of().parseHex(hex.replace(" ", "")));
    }

    static ColumnType type(DataType type) {
        return new ColumnType(type, 0, null, null, null, null, null);
    }

    String text(DataType type) {
        return text(type(type));
    }

    /** Checks that both ways to the text agree. */
    String text(ColumnType type) {
        Utf8Buffer out = new Utf8Buffer(1).append('>');
        ValueText.append(type, bytes, offset, length, out);
        String text = ValueText.of(type, bytes, offset, length);
        assertThat(out.toString()).isEqualTo(">" + text);
        return text;
    }
}
