package io.redolent.simulator.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/** Seeded values that fit their types. */
public final class RandomValues {
    private static final String PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
    private static final String AWKWARD = "'\"\\\n\t,%";
    private static final List<String> REGIONS = List.of("Europe/Warsaw", "America/New_York", "Asia/Kolkata");
    private static final long YEAR_1990 = 631_152_000L;
    private static final long YEAR_2030 = 1_893_456_000L;

    private final SplittableRandom random;
    private final Encoder encoder;
    private final boolean extreme;

    /** With {@code extreme}, values span each type's range, and text holds quotes and control characters. */
    public RandomValues(SplittableRandom random, Encoder encoder, boolean extreme) {
        this.random = random;
        this.encoder = encoder;
        this.extreme = extreme;
    }

    public Object next(Type type) {
        return switch (type.kind()) {
            case NUMBER -> number(type);
            case TEXT, CHAR, CLOB -> text(encoder.characterSetOf(type), size(type));
            case BINARY -> bytes(size(type));
            case DATE -> dateTime().withNano(0);
            case TIMESTAMP -> dateTime().withNano(nanos(type));
            case TIMESTAMP_TZ -> instant(type).atZone(zone());
            case TIMESTAMP_LOCAL_TZ -> instant(type);
            case INTERVAL_MONTHS -> Period.ofMonths(extreme ? random.nextInt() : random.nextInt(1200));
            case INTERVAL_SECONDS -> duration(type);
            case FLOAT -> Float.valueOf(extreme ? Float.intBitsToFloat(random.nextInt()) : quarter());
            case DOUBLE -> Double.valueOf(extreme ? Double.longBitsToDouble(random.nextLong()) : quarter());
            case BOOLEAN -> random.nextBoolean();
            case ROWID, UROWID -> Encoder.rowId(random.nextInt(1 << 20), random.nextInt(1 << 30), random.nextInt(700));
            case JSON ->
                "{\"id\":%d,\"tags\":[\"%s\",true,null],\"size\":{\"x\":1.5}}"
                        .formatted(random.nextInt(1000), letters(size(type)));
            case VECTOR -> new float[] {quarter(), quarter(), quarter()};
        };
    }

    /** Letters, digits and blanks. */
    public String letters(int length) {
        byte[] text = new byte[length];
        for (int i = 0; i < length; i++) {
            text[i] = (byte) PLAIN.charAt(random.nextInt(PLAIN.length()));
        }
        return new String(text, StandardCharsets.US_ASCII);
    }

    /** Mostly short, and now and then as long as the type allows, or several blocks if it has no bound. */
    private int size(Type type) {
        int longest = type.isBounded() ? type.length() : type.length() > 4000 ? type.length() : 30_000;
        if (type.isLob() && type.length() == 4000 && random.nextInt(60) == 0) {
            return random.nextInt(100_000, 200_000);
        }
        int least = type.national() ? 2 : 1;
        if (type.length() >= 2000 && type.isBounded() && random.nextBoolean()) {
            return longest - random.nextInt(1000);
        }
        return random.nextInt(least, 1 + (random.nextInt(4) == 0 ? longest : Math.min(longest, 24)));
    }

    private String text(CharacterSet characterSet, int bytes) {
        int width = characterSet == CharacterSet.AL16UTF16 ? 2 : 1;
        if (bytes < 12 || random.nextInt(3) > 0) {
            return letters(bytes / width);
        }
        int[] rare =
                (characterSet.sample() + (extreme ? AWKWARD : "")).codePoints().toArray();
        StringBuilder text = new StringBuilder();
        // No character takes more than six bytes.
        for (int left = bytes; left >= 6; ) {
            String next = random.nextBoolean() ? letters(1) : Character.toString(rare[random.nextInt(rare.length)]);
            text.append(next);
            left -= characterSet.encode(next).length;
        }
        return text.toString();
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private Object number(Type type) {
        Integer scale = type.scale();
        int limit = scale == null ? (extreme ? 38 : 12) : Objects.requireNonNull(type.precision());
        StringBuilder digits = new StringBuilder(random.nextInt(4) == 0 ? "-" : "");
        for (int i = random.nextInt(limit); i >= 0; i--) {
            digits.append(random.nextInt(10));
        }
        int places = scale != null
                ? scale
                : extreme && random.nextInt(4) == 0 ? random.nextInt(-80, 120) : random.nextInt(5);
        return new BigDecimal(new BigInteger(digits.toString()), places);
    }

    private float quarter() {
        return random.nextInt(-4000, 4000) / 4f;
    }

    private LocalDateTime dateTime() {
        LocalDateTime time = LocalDateTime.ofEpochSecond(random.nextLong(YEAR_1990, YEAR_2030), 0, ZoneOffset.UTC);
        int year = random.nextInt(-4711, 10_000);
        // 1582 lacks ten days, and the two calendars disagree on some leap days.
        return extreme && year != 1582
                ? time.withDayOfMonth(random.nextInt(1, 29)).withYear(year)
                : time;
    }

    private Instant instant(Type type) {
        return Instant.ofEpochSecond(random.nextLong(YEAR_1990, YEAR_2030), nanos(type));
    }

    private ZoneId zone() {
        return extreme && random.nextBoolean()
                ? ZoneId.of(REGIONS.get(random.nextInt(REGIONS.size())))
                : ZoneOffset.ofTotalSeconds(random.nextInt(-24, 29) * 1800);
    }

    private Duration duration(Type type) {
        long longest = 86_400L * (extreme ? 999_999_999 : 1000);
        Duration size = Duration.ofSeconds(random.nextLong(longest), nanos(type));
        return extreme && random.nextBoolean() ? size.negated() : size;
    }

    private int nanos(Type type) {
        int unit = (int) Math.pow(10, 9 - Objects.requireNonNull(type.scale()));
        return random.nextInt(5) == 0 ? 0 : random.nextInt(1_000_000_000) / unit * unit;
    }
}
