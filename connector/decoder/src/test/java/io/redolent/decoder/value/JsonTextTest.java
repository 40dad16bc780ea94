package io.redolent.decoder.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class JsonTextTest {
    private static final int VARCHAR2 = 1;
    private static final int[] RARE =
            "\"\\\n\0\u001f\u007f !#]éァ😀".codePoints().toArray();

    @Test
    void longTextIsEncodedWhereverItsWideCharactersFall() {
        for (String start : new String[] {"", "a", "é", "ァ"}) {
            String text = start + "ァ".repeat(4095) + "😀".repeat(5000) + "\u007f\u0080\u07ff\u0800\uffff";

            assertThat(new Utf8Buffer(0).append(text)).hasToString(text);
        }
    }

    @Test
    void textReadsBackWhateverLiesAroundIt() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        ColumnType type = ColumnType.of(VARCHAR2, 4000, null, null, CharacterSet.AL32UTF8.id(), 1, null);
        JsonFactory json = new JsonFactory();
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder();
            for (int left = random.nextInt(1, 26); left > 0; left--) {
                text.appendCodePoint(random.nextInt(16) == 0 ? RARE[random.nextInt(RARE.length)] : 'a' + left);
            }
            byte[] value = text.toString().getBytes(UTF_8);
            int offset = random.nextInt(9);
            byte[] stored = new byte[offset + value.length + random.nextInt(9)];
            random.nextBytes(stored);
            System.arraycopy(value, 0, stored, offset, value.length);

            Utf8Buffer out = new Utf8Buffer(1).append('"');
            ValueText.appendJson(type, stored, offset, value.length, out);

            try (JsonParser parser = json.createParser(out.append('"').toString())) {
                parser.nextToken();
                assertThat(parser.getText()).isEqualTo(text.toString());
                assertThat(parser.nextToken()).isNull();
            }
        }
    }
}
