package io.redolent.connector.jdbc;

import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.SqlNames;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A flashback query. Names are quoted and values are bound; the first bind is the SCN. */
public final class Query {
    /** Stands for a row's address wherever a column is asked for. */
    public static final Column ROWID = new Column(
            0, "ROWID", 0, new ColumnType(DataType.ROWID, 10, null, null, null, null, null), 0, false, false, true);

    record Bind(ColumnType type, byte[] value) {}

    final Table table;
    final List<Column> columns;
    final List<Bind> binds = new ArrayList<>();
    private String sql = "";

    private Query(Table table, List<Column> columns) {
        this.table = table;
        this.columns = columns;
    }

    /** The rows with these keys, which may hold NULLs. Keys with NULLs in the same places share a query. */
    public static List<Query> byKeys(Table table, List<Column> columns, List<Column> key, List<byte[][]> keys) {
        Map<BitSet, List<byte[][]>> byNulls = new LinkedHashMap<>();
        for (byte[][] values : keys) {
            BitSet nulls = new BitSet();
            for (int i = 0; i < key.size(); i++) {
                nulls.set(i, values[i] == null);
            }
            byNulls.computeIfAbsent(nulls, unused -> new ArrayList<>()).add(values);
        }
        List<Query> queries = new ArrayList<>();
        for (List<byte[][]> alike : byNulls.values()) {
            Query query = new Query(table, columns);
            query.sql = query.select() + " WHERE " + query.among(key, alike);
            queries.add(query);
        }
        return queries;
    }

    /** The rows above one place in the order and up to another, in that order. Null is no limit. */
    public static Query range(
            Table table,
            List<Column> columns,
            List<Column> order,
            byte @Nullable [][] after,
            byte @Nullable [][] upTo) {
        Query query = new Query(table, columns);
        query.sql = query.select() + query.between(order, after, upTo) + " ORDER BY " + references(order);
        return query;
    }

    /** The place in the order of every so-manyth row, among the first {@code rows}. */
    public static Query boundaries(
            Table table, List<Column> order, byte @Nullable [][] after, int rowsApart, long rows) {
        Query query = new Query(table, order);
        StringJoiner inner = new StringJoiner(", ");
        StringJoiner outer = new StringJoiner(", ");
        for (int i = 0; i < order.size(); i++) {
            inner.add(reference(order.get(i)) + " k" + i);
            outer.add(selected(order.get(i), "k" + i));
        }
        query.sql = "SELECT " + outer + " FROM (SELECT " + inner + ", ROW_NUMBER() OVER (ORDER BY " + references(order)
                + ") n" + query.from() + query.between(order, after, null) + ") WHERE n <= " + rows + " AND MOD(n, "
                + rowsApart
                + ") = 0 ORDER BY n";
        return query;
    }

    /** Reads no row, but needs the grants of one that does. */
    public static Query probe(Table table) {
        Query query = new Query(table, List.of());
        query.sql = "SELECT 1" + query.from() + " WHERE 1 = 0";
        return query;
    }

    String sql() {
        return sql;
    }

    static String quoted(Table table) {
        return SqlNames.quoted(table.owner(), table.name());
    }

    private String select() {
        return columns.stream()
                .map(column -> selected(column, reference(column)))
                .collect(Collectors.joining(", ", "SELECT ", from()));
    }

    private String from() {
        return " FROM " + quoted(table) + " AS OF SCN ? t";
    }

    private String among(List<Column> key, List<byte[][]> keys) {
        List<String> conditions = new ArrayList<>();
        List<Integer> given = new ArrayList<>();
        for (int i = 0; i < key.size(); i++) {
            if (keys.get(0)[i] == null) {
                conditions.add(reference(key.get(i)) + " IS NULL");
            } else {
                given.add(i);
            }
        }
        if (!given.isEmpty()) {
            // Lists are filled up to a power of two, so that the database parses few different statements.
            List<byte[][]> padded = new ArrayList<>(keys);
            padded.addAll(Collections.nCopies(Integer.highestOneBit(2 * keys.size() - 1) - keys.size(), keys.get(0)));
            StringJoiner list = new StringJoiner(", ", " IN (", ")");
            for (byte[][] values : padded) {
                list.add(tuple(
                        given.stream().map(i -> bind(key.get(i), values[i])).toList()));
            }
            conditions.add(tuple(given.stream().map(i -> reference(key.get(i))).toList()) + list);
        }
        return String.join(" AND ", conditions);
    }

    private String between(List<Column> order, byte @Nullable [][] after, byte @Nullable [][] upTo) {
        StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        if (after != null) {
            conditions.add(compare(order, after, 0, ">", ">"));
        }
        if (upTo != null) {
            conditions.add(compare(order, upTo, 0, "<", "<="));
        }
        return conditions.toString();
    }

    /** Oracle cannot order tuples. This form gives the first column a plain range, which an index can use. */
    private String compare(List<Column> order, byte[][] place, int from, String strict, String last) {
        Column column = order.get(from);
        String name = reference(column);
        if (from == order.size() - 1) {
            return name + " " + last + " " + bind(column, place[from]);
        }
        return name + " " + strict + "= " + bind(column, place[from]) + " AND (" + name + " " + strict + " "
                + bind(column, place[from]) + " OR " + compare(order, place, from + 1, strict, last) + ")";
    }

    private String bind(Column column, byte[] value) {
        binds.add(new Bind(column.type(), value));
        return column.type().dataType() == DataType.ROWID ? "CHARTOROWID(?)" : "?";
    }

    private static String tuple(List<String> parts) {
        return parts.size() == 1 ? parts.get(0) : "(" + String.join(", ", parts) + ")";
    }

    private static String selected(Column column, String reference) {
        return switch (column.type().dataType()) {
            case ROWID -> "ROWIDTOCHAR(" + reference + ")";
            case XMLTYPE -> reference + ".getClobVal()";
            default -> reference;
        };
    }

    private static String references(List<Column> columns) {
        return columns.stream().map(Query::reference).collect(Collectors.joining(", "));
    }

    private static String reference(Column column) {
        return column.equals(ROWID) ? "t.ROWID" : "t." + SqlNames.quoted(column.name());
    }
}
