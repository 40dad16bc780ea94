package io.redolent.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.redolent.decoder.RedoException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Random;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.BOOLEAN;
import oracle.sql.NUMBER;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    private final Random random = new Random(3);

    @Test
    void agreesWithTheDriverAtEveryExponentAndLength() throws SQLException {
        for (int exponent = -65; exponent <= 62; exponent++) {
            for (int digits = 1; digits <= 20; digits++) {
                for (int sample = 0; sample < 4; sample++) {
                    BigDecimal value = randomNumber(exponent, digits);
                    assertAgrees(value);
                    assertAgrees(value.negate());
                }
            }
        }
        assertAgrees(BigDecimal.ZERO);
    }

    @Test
    void readsEveryWidthOfLong() {
        for (int i = 0; i < 20_000; i++) {
            long value = i < 2 ? Long.MAX_VALUE + i : random.nextLong() >> random.nextInt(64);
            Stored stored = Stored.of(NUMBER.toBytes(value));
            assertEquals(value, Numbers.toLong(stored.bytes(), stored.offset(), stored.length()));
        }
    }

    @Test
    void failsRatherThanRoundsOrWraps() throws SQLException {
        byte[] fraction = NUMBER.toBytes(new BigDecimal("1.25"));
        byte[] huge = NUMBER.toBytes(BigInteger.TWO.pow(63));
        byte[] wide = NUMBER.toBytes(1L << 31);
        assertThatThrownBy(() -> Numbers.toLong(fraction, 0, fraction.length)).hasMessageContaining("does not fit");
        assertThatThrownBy(() -> Numbers.toBigDecimal(fraction, 0, fraction.length, 1))
                .hasMessageContaining("scale 1");
        assertThatThrownBy(() -> Numbers.toLong(huge, 0, huge.length)).hasMessageContaining("64-bit");
        assertThatThrownBy(() -> Numbers.toInt(wide, 0, wide.length)).hasMessageContaining("32-bit");
        assertThat(Numbers.toBigDecimal(fraction, 0, fraction.length, 4)).isEqualTo(new BigDecimal("1.2500"));
    }

    @Test
    void readsTheInfinities() {
        assertThat(Stored.of(NUMBER.posInf().toBytes()).text(DataType.NUMBER)).isEqualTo("Infinity");
        assertThat(Stored.of(NUMBER.negInf().toBytes()).text(DataType.NUMBER)).isEqualTo("-Infinity");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "c1", "c100", "c10265", "c10102", "3e66", "c1020202020202020202020202020202020202020202"})
    void refusesBytesThatAreNoNumber(String hex) {
        assertThatThrownBy(() -> Stored.hex(hex).text(DataType.NUMBER)).isInstanceOf(RedoException.class);
    }

    @Test
    void keepsEveryBitOfRandomFloats() {
        for (int i = 0; i < 20_000; i++) {
            assertKeepsBits(Double.longBitsToDouble(random.nextLong()), Float.intBitsToFloat(random.nextInt()));
        }
    }

    @Test
    @Tag("fault-13")
    void keepsTinyNumbersLongDoublesAndSubnormals() {
        assertThat(Stored.hex("80 02").text(DataType.NUMBER)).isEqualTo(new BigDecimal("1e-130").toPlainString());
        assertKeepsBits(0.12345678901234566, 16_777_215f);
        assertKeepsBits(Double.MIN_VALUE, Float.MIN_VALUE);
        assertKeepsBits(-Double.MIN_NORMAL / 2, -Float.MIN_NORMAL / 2);
        assertKeepsBits(Double.MAX_VALUE, Float.MAX_VALUE);
        assertKeepsBits(Double.NaN, Float.NaN);
        assertKeepsBits(Double.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);
    }

    @Test
    void readsBooleans() {
        assertThat(Stored.of(new BOOLEAN(true).getBytes()).text(DataType.BOOLEAN))
                .isEqualTo("true");
        assertThat(Stored.of(new BOOLEAN(false).getBytes()).text(DataType.BOOLEAN))
                .isEqualTo("false");
    }

    private static void assertKeepsBits(double wide, float narrow) {
        assertEquals(
                wide,
                Double.parseDouble(Stored.of(new BINARY_DOUBLE(wide).getBytes()).text(DataType.BINARY_DOUBLE)));
        assertEquals(
                narrow,
                Float.parseFloat(Stored.of(new BINARY_FLOAT(narrow).getBytes()).text(DataType.BINARY_FLOAT)));
    }

    private static void assertAgrees(BigDecimal value) throws SQLException {
        byte[] bytes = NUMBER.toBytes(value);
        Stored stored = Stored.of(bytes);
        String plain = value.stripTrailingZeros().toPlainString();
        assertThat(NUMBER.toBigDecimal(bytes)).isEqualByComparingTo(value);
        assertEquals(plain, stored.text(DataType.NUMBER));
        assertEquals(new BigDecimal(plain), Numbers.toBigDecimal(stored.bytes(), stored.offset(), stored.length()));
        assertEquals(Double.parseDouble(plain), Numbers.toDouble(stored.bytes(), stored.offset(), stored.length()));
    }

    private BigDecimal randomNumber(int exponent, int digits) {
        BigInteger unscaled = BigInteger.valueOf(1 + random.nextInt(99));
        for (int i = 1; i < digits; i++) {
            int digit = random.nextInt(4) == 0 ? 0 : random.nextInt(100);
            unscaled = unscaled.multiply(BigInteger.valueOf(100)).add(BigInteger.valueOf(digit));
        }
        return new BigDecimal(unscaled, 2 * (digits - 1 - exponent));
    }
}
