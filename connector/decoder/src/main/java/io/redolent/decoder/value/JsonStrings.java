package io.redolent.decoder.value;

/** Escapes text for the inside of a JSON string. */
public final class JsonStrings {
    private static final String SHORT_ESCAPED = "\"\\\b\f\n\r\t";
    private static final String SHORT_ESCAPES = "\"\\bfnrt";
    private static final int LONG_ESCAPE = 6;

    private JsonStrings() {}

    /** Escapes, in place, all that was appended since the buffer had this size. */
    public static void escapeFrom(int start, Utf8Buffer out) {
        int first = Words.skipPlainJson(out.array(), start, out.size());
        if (first < out.size()) {
            expand(first, out);
        }
    }

    private static void expand(int first, Utf8Buffer out) {
        int end = out.size();
        long growth = 0;
        for (int at = first; at < end; at = Words.skipPlainJson(out.array(), at + 1, end)) {
            growth += SHORT_ESCAPED.indexOf(out.array()[at]) >= 0 ? 1 : LONG_ESCAPE - 1;
        }
        byte[] text = out.reserve(growth);
        int to = end + (int) growth;
        out.extendTo(to);
        for (int from = end - 1; from >= first; from--) {
            byte b = text[from];
            if (Words.needsJsonEscape(b)) {
                to = putEscapeBefore(text, to, b);
            } else {
                text[--to] = b;
            }
        }
    }

    private static int putEscapeBefore(byte[] text, int end, byte b) {
        int to = end;
        int shortForm = SHORT_ESCAPED.indexOf(b);
        if (shortForm >= 0) {
            text[--to] = (byte) SHORT_ESCAPES.charAt(shortForm);
        } else {
            text[--to] = (byte) Character.forDigit(b & 0xf, 16);
            text[--to] = (byte) Character.forDigit(b >> 4, 16);
            text[--to] = '0';
            text[--to] = '0';
            text[--to] = 'u';
        }
        text[--to] = '\\';
        return to;
    }
}
