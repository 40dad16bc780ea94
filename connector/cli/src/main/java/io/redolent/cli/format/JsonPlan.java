package io.redolent.cli.format;

import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.JsonStrings;
import io.redolent.decoder.value.Utf8Buffer;
import java.util.Arrays;

/** A table's names, encoded once. */
final class JsonPlan {
    /** @param opening a comma, the name, a colon and the value's first quote */
    record Member(String name, int column, ColumnType type, byte[] opening) {
        static Member of(Column column) {
            byte[] opening =
                    bytes(quoted(column.name(), new Utf8Buffer(32).append(',')).append(":\""));
            return new Member(column.name(), column.segmentColumn(), column.type(), opening);
        }
    }

    /** From the operation's closing quote to the colon after "key". */
    final byte[] names;

    final Member[] key;
    final Member[] columns;
    final boolean hasLobs;
    final boolean isDescribed;

    JsonPlan(Table table) {
        Utf8Buffer text = new Utf8Buffer(64);
        quoted(table.owner(), text.append("\",\"owner\":"));
        quoted(table.name(), text.append(",\"table\":"));
        names = bytes(text.append(",\"key\":"));
        key = table.key().columns().stream().map(Member::of).toArray(Member[]::new);
        columns = table.columns().stream().map(Member::of).toArray(Member[]::new);
        isDescribed = table.isDescribed();
        hasLobs = !table.layout().lobColumns().isEmpty();
    }

    static Utf8Buffer quoted(String text, Utf8Buffer out) {
        int start = out.append('"').size();
        JsonStrings.escapeFrom(start, out.append(text));
        return out.append('"');
    }

    static byte[] bytes(Utf8Buffer text) {
        return Arrays.copyOf(text.array(), text.size());
    }
}
