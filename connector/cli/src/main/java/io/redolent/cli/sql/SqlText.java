package io.redolent.cli.sql;

import io.redolent.cli.terminal.Terminal;
import io.redolent.decoder.value.Utf8Buffer;
import java.util.Locale;
import java.util.function.BiConsumer;

/** Users' text in SQL, written so that neither Oracle nor SQL*Plus takes any of it for a command. */
final class SqlText {
    /** The most that Oracle takes in one literal, in bytes. */
    static final int LONGEST_LITERAL = 4000;
    /** In characters: at four bytes each they fit one literal, and as calls of CHR one line of SQL*Plus. */
    static final int PIECE = 400;

    static final String NO_SUBSTITUTION = "set define off\n";

    private SqlText() {}

    /** Whether UTF-8 text can stand between quotes as it is. C2 and E2 start the control characters past ASCII. */
    static boolean isPlain(byte[] text, int from, int end) {
        for (int at = from; at < end; at++) {
            int b = text[at] & 0xff;
            if (b < ' ' || b == '\'' || b == '&' || b == 0x7f || b == 0xc2 || b == 0xe2) {
                return false;
            }
        }
        return true;
    }

    /** Such as {@code 'R'||CHR(38)||'D'}. */
    static void literal(String text, Utf8Buffer out) {
        boolean quoted = false;
        for (int i = 0; i < text.length(); ) {
            char c = text.charAt(i);
            int next = i + 1;
            if (needsCall(c)) {
                out.append(quoted ? "'||" : i > 0 ? "||" : "");
                out.append(c < 0x80 ? "CHR(" + (int) c + ")" : "UNISTR('" + unicodeEscape(c) + "')");
                quoted = false;
            } else {
                while (next < text.length() && text.charAt(next) != '\'' && !needsCall(text.charAt(next))) {
                    next++;
                }
                out.append(quoted ? "" : i > 0 ? "||'" : "'")
                        .append(c == '\'' ? "'" : "")
                        .append(text, i, next);
                quoted = true;
            }
            i = next;
        }
        out.append(quoted ? "'" : "");
    }

    /** For the national types, whose characters the database character set may lack. */
    static void national(String text, Utf8Buffer out) {
        out.append("UNISTR('");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c >= 0x7f || c == '&' || c == '\\' || c == '\'') {
                out.append(unicodeEscape(c));
            } else {
                out.append(c);
            }
        }
        out.append("')");
    }

    /** Joins as many literals as the text needs. Given a function, each is its argument, on a line of its own. */
    static void inPieces(String text, String function, BiConsumer<String, Utf8Buffer> literal, Utf8Buffer out) {
        boolean calls = !function.isEmpty();
        for (int from = 0; from < text.length(); ) {
            int to = Math.min(text.length(), from + PIECE);
            to += Character.isHighSurrogate(text.charAt(to - 1)) ? 1 : 0;
            out.append(from == 0 ? "" : calls ? "||\n  " : "||").append(calls ? function + "(" : "");
            literal.accept(text.substring(from, to), out);
            out.append(calls ? ")" : "");
            from = to;
        }
    }

    /** A PL/SQL block that runs a statement which would not be safe to print as it is. */
    static String executeImmediate(String statement) {
        Utf8Buffer block = new Utf8Buffer(256).append("begin execute immediate ");
        inPieces(statement, statement.length() > PIECE ? "TO_CLOB" : "", SqlText::literal, block);
        return block.append("; end;").toString();
    }

    static void comment(String text, Utf8Buffer out) {
        out.append("-- ")
                .append(Terminal.printable(text).replace("&", "\\u0026"))
                .append('\n');
    }

    private static boolean needsCall(char c) {
        return c == '&' || Terminal.isControl(c);
    }

    private static String unicodeEscape(int c) {
        String hex = Integer.toHexString(c).toUpperCase(Locale.ROOT);
        return "\\" + "0".repeat(4 - hex.length()) + hex;
    }
}
