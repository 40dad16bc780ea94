package io.redolent.decoder.fuzz;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.value.CharacterSet;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.DateTimes;
import io.redolent.decoder.value.Intervals;
import io.redolent.decoder.value.JsonStrings;
import io.redolent.decoder.value.Numbers;
import io.redolent.decoder.value.Utf8Buffer;
import io.redolent.decoder.value.ValueText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** Any bytes, as any type, give well-formed text or a RedoException. Two first bytes choose type and character set. */
public final class ValueFuzzer {
    private static final int[] TYPE_NUMBERS = {
        119, 127, 181, 1, 2, 12, 23, 69, 100, 101, 112, 180, 182, 183, 208, 231, 252
    };
    private static final CharacterSet[] SETS = CharacterSet.values();
    private static final String[] ZONES = {"+00:00", "-12:00", "+14:00", "America/New_York"};
    private static final List<String> SEEDS = List.of(
            "0000ff4a5a01210602000f0015000091d800000006056672756974087175616e74697479"
                    + "84020102000800120970696e656170706c6521c115",
            "0100db0000120400000005c0528a5df5cacd270a141e2832",
            "0200787c030f0f1f2e000000008190");

    private ValueFuzzer() {}

    /** Writes the inputs to start from into the directory given. */
    public static void main(String[] arguments) throws IOException {
        for (int i = 0; i < SEEDS.size(); i++) {
            Files.write(Path.of(arguments[0], "seed-" + i), HexFormat.of().parseHex(SEEDS.get(i)));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws CharacterCodingException {
        if (input.length < 2) {
            return;
        }
        int choice = input[1] & 0xff;
        CharacterSet set = SETS[choice % SETS.length];
        int typeNumber = TYPE_NUMBERS[(input[0] & 0xff) % TYPE_NUMBERS.length];
        ColumnType type = ColumnType.of(typeNumber, 0, null, null, set.id(), 1, ZONES[choice % ZONES.length]);
        Utf8Buffer out = new Utf8Buffer(0);
        if (succeeds(() -> ValueText.append(type, input, 2, input.length - 2, out))) {
            JsonStrings.escapeFrom(0, out);
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(out.array(), 0, out.size()));
        }
        asJavaValues(type, input, input.length - 2);
    }

    private static void asJavaValues(ColumnType type, byte[] input, int length) {
        switch (type.dataType()) {
            case NUMBER -> {
                succeeds(() -> Numbers.toInt(input, 2, length));
                succeeds(() -> Numbers.toDouble(input, 2, length));
                succeeds(() -> Numbers.toBigDecimal(input, 2, length));
                succeeds(() -> Numbers.toBigDecimal(input, 2, length, input[1]));
            }
            case DATE, TIMESTAMP -> succeeds(() -> DateTimes.toLocalDateTime(input, 2, length));
            case TIMESTAMP_WITH_TIME_ZONE -> succeeds(() -> DateTimes.toZonedDateTime(input, 2, length));
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> succeeds(() -> DateTimes.localToUtc(type, input, 2, length));
            case INTERVAL_DAY_TO_SECOND -> succeeds(() -> Intervals.toDuration(input, 2, length));
            default -> succeeds(() -> ValueText.of(type, input, 2, length));
        }
    }

    private static boolean succeeds(Runnable decoding) {
        try {
            decoding.run();
            return true;
        } catch (RedoException refused) {
            return false;
        }
    }
}
