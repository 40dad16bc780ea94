package io.redolent.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.value.ColumnType;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import oracle.sql.CHAR;
import oracle.sql.CharacterSet;
import org.junit.jupiter.api.Test;

/** Habits of Oracle's driver that H2 does not have. */
class StoredValuesTest {
    private static final int VARCHAR2 = 1;
    private static final int LONG_RAW = 24;
    private static final int BLOB = 113;
    private static final int AL32UTF8 = CharacterSet.AL32UTF8_CHARSET;

    private final List<String> calls = new ArrayList<>();

    @Test
    void bytesThatAreNotTextReachTheDecoderAsInRedo() throws Exception {
        byte[] cutShort = {'a', (byte) 0xC3};

        assertThat(read(cutShort, column(VARCHAR2, AL32UTF8))[0]).isEqualTo(cutShort);
    }

    @Test
    void textThatTheServerConvertedGoesBackToItsCharacterSet() throws Exception {
        assertThat(read("\u20ac".getBytes(UTF_8), column(VARCHAR2, CharacterSet.WE8MSWIN1252_CHARSET))[0])
                .containsExactly(0x80);
    }

    @Test
    void aLongIsReadBeforeALobCanCallTheDatabase() throws Exception {
        read(new byte[1], column(BLOB, 0), column(LONG_RAW, 0));

        assertThat(calls).containsSubsequence("getBytes", "getBlob");
    }

    private static Column column(int typeNumber, int characterSet) {
        ColumnType type = ColumnType.of(typeNumber, 9, null, null, characterSet, 1, null);
        return new Column(1, "C", 1, type, 0, true, type.dataType().isLob(), false);
    }

    /** One row, in which each column but a LOB has these bytes on the wire. */
    private byte[][] read(byte[] wire, Column... columns) throws SQLException, InterruptedException {
        CHAR text = new CHAR(wire, CharacterSet.make(AL32UTF8));
        ResultSet row = (ResultSet) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ResultSet.class}, (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    return switch (method.getName()) {
                        case "next" -> calls.size() == 1;
                        case "getObject" -> text;
                        case "getString" -> text.getStringWithReplacement();
                        case "getBytes" -> wire;
                        default -> null;
                    };
                });
        List<byte[][]> rows = new ArrayList<>();
        StoredValues.read(row, List.of(columns), rows::add);
        return rows.get(0);
    }
}
