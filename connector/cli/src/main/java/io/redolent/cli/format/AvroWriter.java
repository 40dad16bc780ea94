package io.redolent.cli.format;

import io.redolent.cli.terminal.Output;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.dictionary.SchemaChange;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.stream.Commit;
import io.redolent.decoder.value.RowIds;
import io.redolent.decoder.value.Utf8Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Avro container files, one for each table and schema version. Fields are written in {@link AvroPlan}'s order. */
public final class AvroWriter implements ChangeWriter {
    private record Target(List<AvroColumn> columns, Path file) {}

    private interface Writing {
        void run() throws IOException;
    }

    private static final int ABSENT = 0;
    private static final int PRESENT = 1;

    private final AvroFiles files;
    private final boolean withRowIds;
    private final Plans<Target> targets = new Plans<>(this::target);
    private final Utf8Buffer scratch = new Utf8Buffer(256);
    private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    private final BinaryEncoder out = EncoderFactory.get().binaryEncoder(encoded, null);
    private byte[] transactionFields = {};
    private @Nullable Commit commit;

    public AvroWriter(Path directory, Output listing, boolean withRowIds) {
        this.files = new AvroFiles(directory, listing);
        this.withRowIds = withRowIds;
    }

    @Override
    public void begin(Commit commit) {
        this.commit = commit;
        write(() -> {
            out.writeLong(commit.scn());
            out.writeString(commit.xid().toString());
            out.writeString(commit.outcome().name().toLowerCase(Locale.ROOT));
            out.writeBoolean(!commit.isWhole());
            out.writeLong(commit.time().toEpochMilli());
            optionalText(commit.userName());
            transactionFields = takeEncoded();
        });
    }

    @Override
    public void schemaChange(SchemaChange change) {
        if (change.kind() == SchemaChange.Kind.RELOAD_NEEDED) {
            throw Stops.rowsWithoutRedo(Objects.requireNonNull(commit), change);
        }
        if (change.kind() == SchemaChange.Kind.TRUNCATE) {
            write(() -> {
                out.writeFixed(transactionFields);
                out.writeString("t");
                // Three absent fields and three empty lists, each a zero byte.
                out.writeFixed(new byte[6]);
                append(targets.of(change.table()));
            });
        }
    }

    @Override
    public void row(ChangeCursor change) {
        Target target = targets.of(change.table());
        RowChange row = change.row();
        RowImage before = row.kind() == RowChange.Kind.INSERT ? null : row.before();
        RowImage after = row.kind() == RowChange.Kind.DELETE ? null : row.after();
        write(() -> {
            out.writeFixed(transactionFields);
            out.writeString(String.valueOf(JsonWriter.code(row.kind())));
            optionalText(withRowIds && row.headBlock() != 0 ? rowId(row) : null);
            image(target.columns, before, change);
            image(target.columns, after, change);
            names(target.columns, column -> before != null && !before.has(column));
            names(target.columns, column -> after != null && !after.has(column));
            names(target.columns, row.after()::isChangedUnlogged);
            append(target);
        });
    }

    @Override
    public void idle() {
        write(files::flush);
    }

    @Override
    public void close() {
        write(files::flush);
    }

    private Target target(Table table) {
        AvroPlan plan = AvroPlan.of(table, scratch);
        try {
            return new Target(plan.columns(), files.fileOf(table, plan.schema()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String rowId(RowChange row) {
        scratch.truncate(0);
        RowIds.append(row.dataObjectId(), row.headBlock(), row.headSlot(), scratch);
        return scratch.toString();
    }

    private void optionalText(@Nullable String text) throws IOException {
        out.writeIndex(text == null ? ABSENT : PRESENT);
        if (text != null) {
            out.writeString(text);
        }
    }

    private void image(List<AvroColumn> columns, @Nullable RowImage image, ChangeCursor change) throws IOException {
        out.writeIndex(image == null ? ABSENT : PRESENT);
        if (image == null) {
            return;
        }
        for (AvroColumn field : columns) {
            int column = field.column().segmentColumn();
            if (!image.has(column) || image.isNull(column)) {
                out.writeIndex(ABSENT);
                continue;
            }
            out.writeIndex(PRESENT);
            try {
                field.encoder().encode(image.bytes(column), image.offset(column), image.length(column), out);
            } catch (RedoException e) {
                throw Stops.atColumn(change, field.column().name(), e);
            }
        }
    }

    private void names(List<AvroColumn> columns, IntPredicate listed) throws IOException {
        out.writeArrayStart();
        for (AvroColumn field : columns) {
            if (listed.test(field.column().segmentColumn())) {
                out.setItemCount(1);
                out.startItem();
                out.writeString(field.column().name());
            }
        }
        out.writeArrayEnd();
    }

    private void append(Target target) throws IOException {
        files.append(target.file, takeEncoded());
    }

    private byte[] takeEncoded() throws IOException {
        out.flush();
        byte[] bytes = encoded.toByteArray();
        encoded.reset();
        return bytes;
    }

    private static void write(Writing writing) {
        try {
            writing.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
