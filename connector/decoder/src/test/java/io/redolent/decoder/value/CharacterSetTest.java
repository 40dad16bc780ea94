package io.redolent.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.redolent.decoder.RedoException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CharacterSetTest {
    private static final int VARCHAR2 = 1;
    private static final int CLOB = 112;
    private static final String EVERY_CHARACTER = everyCharacter();
    /** The driver gives these the unassigned codes from EAA5 on; five of them spell its table's name, SJIS TO UTF2. */
    private static final String SHIFT_JIS_STRAYS =
            "[\u00ea\u0110\u2054\u4632\u4953\u4f20\u5554\u6c78\u7332\u800f\u8083]";

    @ParameterizedTest
    @EnumSource
    void hasOraclesIdAndReadsEveryCharacterAsOracleDoes(CharacterSet set) throws Exception {
        assertThat(oracle.sql.CharacterSet.class.getField(set + "_CHARSET").getShort(null))
                .isEqualTo((short) set.id());
        oracle.sql.CharacterSet driver = oracle.sql.CharacterSet.make(set.id());
        String ascii = EVERY_CHARACTER.substring(0, 128);
        assertThat(Stored.of(driver.convert(ascii)).text(column(VARCHAR2, set))).isEqualTo(ascii);

        boolean shiftJis = set.name().startsWith("JA16SJIS");
        byte[] stored = driver.convertWithReplacement(
                shiftJis ? EVERY_CHARACTER.replaceAll(SHIFT_JIS_STRAYS, "") : EVERY_CHARACTER);
        String expected = driver.toString(stored, 0, stored.length);
        assertThat(Stored.of(stored).text(column(VARCHAR2, set)).equals(expected))
                .isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = ".*(16|32)[A-Z].*", mode = EnumSource.Mode.MATCH_ALL)
    void refusesACharacterThatIsCutShort(CharacterSet set) throws SQLException {
        byte[] whole = oracle.sql.CharacterSet.make(set.id()).convert("a日");
        assertThatThrownBy(() -> set.decode(whole, 0, whole.length - 1))
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("not valid in the character set");
    }

    @ParameterizedTest
    @CsvSource({
        "US7ASCII,e9",
        "AL32UTF8,c080",
        "AL32UTF8,eda080",
        "AL32UTF8,f4908080",
        "UTF8,eda08041",
        "AL16UTF16,d8000041",
        "JA16SJIS,eaa6",
        "SE8ISO8859P3,a5",
        "ZHS16GBK,81ff"
    })
    void refusesBytesThatAreNoCharacter(CharacterSet set, String hex) {
        assertThatThrownBy(() -> Stored.hex(hex).text(column(VARCHAR2, set))).isInstanceOf(RedoException.class);
    }

    @Test
    void acceptsExactlyTheUtf8ThatTheJdkAccepts() {
        int[] edges = {0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xf0, 0xf4, 0xf5};
        Random random = new Random(1);
        CharsetDecoder jdk = StandardCharsets.UTF_8.newDecoder();
        for (int i = 0; i < 200_000; i++) {
            byte[] bytes = new byte[1 + random.nextInt(5)];
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = (byte) edges[random.nextInt(edges.length)];
            }
            ByteBuffer input = ByteBuffer.wrap(bytes);
            jdk.reset().decode(input, CharBuffer.allocate(8), true);
            assertEquals(input.position(), Words.skipUtf8(bytes, 0, bytes.length));
        }
    }

    @Test
    @Tag("fault-16")
    void decodesByTheColumnsSetAndTheLobStorageForm() {
        assertThat(Stored.hex("63 61 66 e9 80").text(column(VARCHAR2, CharacterSet.WE8MSWIN1252)))
                .isEqualTo("café€");
        assertThat(Stored.hex("61 62").text(column(CLOB, CharacterSet.US7ASCII)))
                .isEqualTo("ab");
        assertThat(Stored.hex("a3 f3").text(column(CLOB, CharacterSet.EE8ISO8859P2)))
                .isEqualTo("Łó");
        assertThat(Stored.hex("00 61 00 e9").text(column(CLOB, CharacterSet.AL32UTF8)))
                .isEqualTo("aé");
    }

    @Test
    @Tag("fault-16")
    void refusesAnUnknownSet() {
        ColumnType ebcdic = ColumnType.of(VARCHAR2, 10, null, null, 5, 1, null);
        assertThat(ebcdic.unsupportedReason()).contains("character set (id 5)");
        assertThatThrownBy(() -> Stored.hex("c1").text(ebcdic)).isInstanceOf(RedoException.class);
    }

    private static ColumnType column(int typeNumber, CharacterSet set) {
        return ColumnType.of(typeNumber, 4000, null, null, set.id(), 1, null);
    }

    /** The basic plane, and the supplementary characters that Hong Kong's sets hold. */
    private static String everyCharacter() {
        StringBuilder text = new StringBuilder();
        IntStream.concat(IntStream.range(0, 0xfffd), IntStream.range(0x20000, 0x22000))
                .filter(c -> Character.getType(c) != Character.SURROGATE)
                .forEach(text::appendCodePoint);
        return text.toString();
    }
}
