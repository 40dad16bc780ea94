package io.redolent.cli.format;

import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.value.Utf8Buffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;

/** The Avro schema of a table's changes, and the encoder of each column. */
record AvroPlan(List<AvroColumn> columns, Schema schema) {
    private static final Pattern ILLEGAL = Pattern.compile("[^A-Za-z0-9_]|^(?=\\d)");

    static AvroPlan of(Table table, Utf8Buffer scratch) {
        List<AvroColumn> columns = table.columns().stream()
                .map(column -> AvroColumn.of(column, scratch))
                .toList();
        String namespace = legalName(table.owner()) + "." + legalName(table.name());
        Schema row = rowSchema(namespace, columns);
        Schema time = LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG));
        SchemaBuilder.FieldAssembler<Schema> change =
                SchemaBuilder.record("Change").namespace(namespace).fields();
        change.requiredLong("commit_scn")
                .requiredString("xid")
                .requiredString("outcome")
                .requiredBoolean("incomplete");
        change.name("time").type(time).noDefault().optionalString("user");
        change.requiredString("op").optionalString("rowid");
        change.name("before").type().optional().type(row);
        change.name("after").type().optional().type(row);
        for (String names : List.of("missing_before", "missing_after", "changed_unlogged")) {
            change.name(names).type().array().items().stringType().noDefault();
        }
        return new AvroPlan(columns, change.endRecord());
    }

    private static Schema rowSchema(String namespace, List<AvroColumn> columns) {
        SchemaBuilder.FieldAssembler<Schema> row =
                SchemaBuilder.record("Row").namespace(namespace).fields();
        Set<String> taken = new HashSet<>();
        // A legal name keeps itself, even if an adjusted one before it would come out the same.
        columns.forEach(column -> taken.add(column.column().name()));
        for (AvroColumn column : columns) {
            String original = column.column().name();
            String name = legalName(original);
            while (!name.equals(original) && !taken.add(name)) {
                name += "_";
            }
            row.name(name).prop("column", original).type().optional().type(column.schema());
        }
        return row.endRecord();
    }

    private static String legalName(String name) {
        return ILLEGAL.matcher(name).replaceAll("_");
    }
}
