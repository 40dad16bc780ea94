package io.redolent.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.redolent.decoder.RedoException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import oracle.sql.DATE;
import oracle.sql.INTERVALDS;
import oracle.sql.INTERVALYM;
import oracle.sql.TIMESTAMP;
import oracle.sql.TIMESTAMPTZ;
import oracle.sql.ZONEIDMAP;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateTimesTest {
    private static final DateTimeFormatter NINE_DIGITS = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS");
    private static final int LOCAL_TIMESTAMP = 231;

    private final Random random = new Random(5);

    @Test
    void datesAgreeWithTheDriverFrom4712BcTo9999() {
        Calendar julianThenGregorian = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
        for (int i = 0; i < 20_000; i++) {
            long millis = 1000 * random.nextLong(-210_835_180_800L, 253_402_300_800L);
            Stored stored = Stored.of(DATE.toBytes(new Timestamp(millis), (Calendar) julianThenGregorian.clone()));
            julianThenGregorian.setTimeInMillis(millis);
            int yearOfEra = julianThenGregorian.get(Calendar.YEAR);
            int year = julianThenGregorian.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - yearOfEra : yearOfEra;
            String expected = String.format(
                    Locale.ROOT, "%s%04d-%3$tm-%3$tdT%3$tT", year < 0 ? "-" : "", Math.abs(year), julianThenGregorian);
            assertEquals(expected, stored.text(DataType.DATE));
        }
    }

    @Test
    void timestampsAgreeWithTheDriver() {
        for (int i = 0; i < 20_000; i++) {
            LocalDateTime time = randomTime(1, 9999);
            Stored stored = Stored.of(TIMESTAMP.toBytes(time));
            assertEquals(NINE_DIGITS.format(time), stored.text(DataType.TIMESTAMP));
            assertEquals(time, DateTimes.toLocalDateTime(stored.bytes(), stored.offset(), stored.length()));
        }
    }

    @Test
    void timestampsWithOffsetsAgreeWithTheDriver() throws SQLException {
        for (int i = 0; i < 20_000; i++) {
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(60 * random.nextInt(-12 * 60, 14 * 60 + 1));
            OffsetDateTime time = randomTime(1583, 9998).atOffset(offset);
            Stored stored = Stored.of(TIMESTAMPTZ.toBytes(time));
            assertEquals(time, OffsetDateTime.parse(stored.text(DataType.TIMESTAMP_WITH_TIME_ZONE)));
            assertEquals(
                    time.toZonedDateTime(),
                    DateTimes.toZonedDateTime(stored.bytes(), stored.offset(), stored.length()));
        }
    }

    @Test
    void timestampsInEveryRegionAgreeWithTheDriver() throws SQLException {
        List<String> regions = ZoneId.getAvailableZoneIds().stream()
                .filter(ZONEIDMAP::isValidRegion)
                .sorted()
                .toList();
        assertThat(regions).hasSizeGreaterThan(500);
        for (String region : regions) {
            for (int i = 0; i < 10; i++) {
                ZonedDateTime time = randomTime(1973, 2100).atZone(ZoneId.of(region));
                Stored stored = Stored.of(TIMESTAMPTZ.toBytes(time));
                ZonedDateTime read = DateTimes.toZonedDateTime(stored.bytes(), stored.offset(), stored.length());
                assertEquals(time.toOffsetDateTime(), read.toOffsetDateTime(), region);
                assertEquals(read, ZonedDateTime.parse(stored.text(DataType.TIMESTAMP_WITH_TIME_ZONE)), region);
            }
        }
    }

    @ParameterizedTest
    @Tag("fault-14")
    @CsvSource({
        "DATE, 35 58 01 01 01 01 01, -4711-01-01T00:00:00",
        "DATE, 64 63 0c 1f 18 3c 3c, 0000-12-31T23:59:59",
        "DATE, 73 64 02 1d 01 01 01, 1500-02-29T00:00:00",
        "DATE, 76 c7 0c 1f 01 01 01, 1899-12-31T00:00:00",
        "DATE, c7 c7 0c 1f 18 3c 3c, 9999-12-31T23:59:59",
        "TIMESTAMP, c7 c7 0c 1f 18 3c 3c 3b 9a c9 ff, 9999-12-31T23:59:59.999999999",
        "TIMESTAMP_WITH_TIME_ZONE, c8 64 01 01 05 01 01 00 00 00 00 0f 3c, 9999-12-31T23:00:00.000000000-05:00",
        "TIMESTAMP_WITH_TIME_ZONE, 73 b6 0a 04 18 01 01 00 00 00 00 16 3c, 1582-10-15T01:00:00.000000000+02:00",
        "TIMESTAMP_WITH_TIME_ZONE, 78 7c 03 0f 0f 1f 2e 00 00 00 00 81 90,"
                + " 2024-03-15T10:30:45.000000000-04:00[America/New_York]"
    })
    void keepsTheEndsOfTheRange(DataType type, String hex, String text) {
        assertThat(Stored.hex(hex).text(type)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({
        "00:00, 2024-07-15T10:30:45", "-5:00, 2024-07-15T15:30:45",
        "+05:30, 2024-07-15T05:00:45", "europe/warsaw, 2024-07-15T08:30:45"
    })
    void movesALocalTimestampFromTheDatabaseZoneToUtc(String databaseZone, LocalDateTime utc) {
        ColumnType type = ColumnType.of(LOCAL_TIMESTAMP, 11, null, 6, 0, 0, databaseZone);
        Stored stored = Stored.of(TIMESTAMP.toBytes(LocalDateTime.parse("2024-07-15T10:30:45")));
        assertThat(stored.text(type)).isEqualTo(NINE_DIGITS.format(utc) + "+00:00");
        assertThat(DateTimes.localToUtc(type, stored.bytes(), stored.offset(), stored.length()))
                .isEqualTo(utc.atZone(ZoneOffset.UTC));
    }

    @ParameterizedTest
    @CsvSource({"78 7c 02 1e 01 01 01", "78 7c 0d 01 01 01 01", "64 64 01 01 01 01 01", "78 7c 01 01 19 01 01", "78 7c"
    })
    void refusesADateThatDoesNotExist(String hex) {
        assertThatThrownBy(() -> Stored.hex(hex).text(DataType.DATE)).isInstanceOf(RedoException.class);
    }

    @Test
    void intervalsAgreeWithTheDriver() {
        for (int i = 0; i < 10_000; i++) {
            int leading = i < 2 ? 999_999_999 : random.nextInt(1_000_000_000) >> random.nextInt(31);
            int sign = i % 2 == 0 ? 1 : -1;
            String prefix = (sign < 0 ? "-" : "") + leading;
            int months = random.nextInt(12);
            assertEquals(
                    "P" + sign * (12L * leading + months) + "M",
                    Stored.of(INTERVALYM.toBytes(prefix + "-" + months)).text(DataType.INTERVAL_YEAR_TO_MONTH));

            LocalDateTime time = randomTime(2000, 2000);
            Duration expected = Duration.ofDays(leading)
                    .plusNanos(time.toLocalTime().toNanoOfDay())
                    .multipliedBy(sign);
            Stored stored = Stored.of(
                    INTERVALDS.toBytes(prefix + " " + NINE_DIGITS.format(time).substring(11)));
            assertEquals(expected, Duration.parse(stored.text(DataType.INTERVAL_DAY_TO_SECOND)));
            assertEquals(expected, Intervals.toDuration(stored.bytes(), stored.offset(), stored.length()));
        }
    }

    private LocalDateTime randomTime(int firstYear, int lastYear) {
        return LocalDateTime.of(random.nextInt(firstYear, lastYear + 1), 1, 1, 0, 0)
                .plusSeconds(random.nextInt(365 * 86_400))
                .withNano(random.nextBoolean() ? 0 : random.nextInt(1_000_000_000));
    }
}
