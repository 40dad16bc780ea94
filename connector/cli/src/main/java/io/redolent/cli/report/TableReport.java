package io.redolent.cli.report;

import io.redolent.cli.terminal.Output;
import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.TextTable;
import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.value.ColumnType;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import oracle.sql.NUMBER;
import oracle.sql.TIMESTAMP;
import org.jspecify.annotations.Nullable;

/** Tables as a dictionary describes them. */
public final class TableReport {
    private TableReport() {}

    /** One line for each captured table. */
    public static void printList(Dictionary dictionary, Predicate<Table> isRefused, Output out) {
        String container = dictionary.containerName() == null ? "" : " of " + dictionary.containerName();
        out.line(Terminal.printable("Dictionary" + container + " as of SCN " + dictionary.validAt() + "."));
        TextTable list = new TextTable("Table", ">Object id", ">Columns", "Key", "Updates log", "");
        dictionary.capturedTables().stream()
                .sorted(Comparator.comparing(Table::toString))
                .forEach(table -> list.add(
                        table,
                        Integer.toUnsignedString(table.objectId()),
                        table.columns().size(),
                        key(table),
                        logging(table),
                        isRefused.test(table) ? "refused" : ""));
        list.print(out);
    }

    static void printTable(Table table, Output out) {
        TextTable columns = new TextTable("Column", "Type", "", ">COL");
        for (Column column : table.columns()) {
            String traits = (column.nullable() ? "" : "NOT NULL ") + (column.invisible() ? "INVISIBLE" : "");
            columns.add(column.name(), type(column), traits.strip(), column.segmentColumn());
        }
        columns.print(out);
        out.line(Terminal.printable("Key: " + key(table) + ". Updates log " + logging(table) + "."));
        table.problems().forEach(problem -> out.line(Terminal.printable(problem)));
    }

    private static String key(Table table) {
        String names = table.key().columns().stream().map(Column::name).collect(Collectors.joining(", ", " (", ")"));
        return switch (table.key().kind()) {
            case PRIMARY -> "primary" + names;
            case UNIQUE -> "unique" + names;
            case CHOSEN -> "chosen" + names;
            case ALL_COLUMNS -> "all columns";
        };
    }

    private static String logging(Table table) {
        if (table.logsAllColumns()) {
            return "all columns";
        }
        return table.key().logged() ? "the key" : "no key";
    }

    private static String type(Column column) {
        ColumnType type = column.type();
        String name = type.dataType().sqlName();
        Integer precision = type.precision();
        Integer scale = type.scale();
        return switch (type.dataType()) {
            case VARCHAR2, NVARCHAR2, CHAR, NCHAR, RAW ->
                name + size(column.characterLength() > 0 ? column.characterLength() : type.length());
            case NUMBER ->
                scale == null || (scale == 0 && precision != null)
                        ? name + size(precision)
                        : name + "(" + Objects.toString(precision, "*") + "," + scale + ")";
            case FLOAT -> name + size(precision);
            case TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                name.replace("TIMESTAMP", "TIMESTAMP" + size(scale));
            case INTERVAL_YEAR_TO_MONTH -> "INTERVAL YEAR" + size(precision) + " TO MONTH";
            case INTERVAL_DAY_TO_SECOND -> "INTERVAL DAY" + size(precision) + " TO SECOND" + size(scale);
            default -> name;
        };
    }

    private static String size(@Nullable Integer size) {
        return size == null ? "" : "(" + size + ")";
    }
}
