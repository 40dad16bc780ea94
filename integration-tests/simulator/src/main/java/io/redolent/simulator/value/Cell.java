package io.redolent.simulator.value;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A value that is not NULL.
 *
 * @param stored what the row holds: for a LOB, the locator
 * @param pages the blocks of a LOB that is out of its row
 */
public record Cell(Object value, byte[] stored, int @Nullable [] pages) {
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter NANOS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", Locale.ROOT);
    private static final DateTimeFormatter OFFSET = DateTimeFormatter.ofPattern("xxxxx", Locale.ROOT);

    /** Whether the stored bytes tell the value. */
    public boolean inRow() {
        return pages == null;
    }

    /** The exact text, as JSON output has it. */
    public String text(Type type) {
        return switch (type.kind()) {
            case NUMBER -> value instanceof BigDecimal number ? plain(number) : value.toString();
            case BINARY -> HexFormat.of().withUpperCase().formatHex((byte[]) value);
            case DATE -> SECONDS.format((LocalDateTime) value);
            case TIMESTAMP -> NANOS.format((LocalDateTime) value);
            case TIMESTAMP_TZ -> zoned((ZonedDateTime) value);
            case TIMESTAMP_LOCAL_TZ -> zoned(((Instant) value).atZone(ZoneOffset.UTC));
            case INTERVAL_MONTHS -> "P" + ((Period) value).toTotalMonths() + "M";
            case INTERVAL_SECONDS -> "PT" + seconds((Duration) value) + "S";
            case VECTOR -> Arrays.toString((float[]) value).replace(" ", "");
            default -> value.toString();
        };
    }

    private static String zoned(ZonedDateTime time) {
        String region = time.getZone() instanceof ZoneOffset ? "" : "[" + time.getZone() + "]";
        return NANOS.format(time) + OFFSET.format(time) + region;
    }

    private static String seconds(Duration duration) {
        return plain(BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9)));
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
