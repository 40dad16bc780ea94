package io.redolent.converters.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;

/** Turns a default from JSON into Avro's binary form, which writers can copy and readers can read. */
final class FieldDefaults {
    private FieldDefaults() {}

    static byte[] encode(Schema.Field field) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(field.schema())
                    .write(
                            GenericData.get().getDefaultValue(field),
                            EncoderFactory.get().directBinaryEncoder(out, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }
}
