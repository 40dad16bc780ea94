package io.redolent.cli.terminal;

import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Columns of text, each as wide as its widest cell. A heading that starts with {@code >} aligns to the right. */
public final class TextTable {
    public static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();

    public TextTable(String... headings) {
        this.headings = List.of(headings);
        rows.add(this.headings.stream().map(heading -> heading.replace(">", "")).toList());
    }

    public void add(Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Terminal.printable(String.valueOf(cell)))
                .toList());
    }

    public void print(Output out) {
        int[] widths = new int[headings.size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length()));
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - row.get(i).length());
                line.append(headings.get(i).startsWith(">") ? padding + row.get(i) : row.get(i) + padding);
                line.append("  ");
            }
            out.line(line.toString().stripTrailing());
        }
    }
}
