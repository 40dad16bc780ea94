package io.redolent.converters.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Targets keep these from one release to the next. */
class StoredFormsTest {
    private static final String FORMAT_1 = """
            {"format":1,"topic":"oracle.APP.T","source":"oracle:7001","scn":120,"skipBefore":90,
             "columns":[{"id":2,"field":"A","family":"text","target":"a","renameTo":"b"}],
             "highestId":3,"key":[2],"partitions":[0],"truncatedAt":110}""";

    @Test
    void aTableStateOfFormat1IsReadAndWrittenWhole() {
        assertThat(TableState.parse(FORMAT_1).toJson()).isEqualToIgnoringWhitespace(FORMAT_1);
    }

    @Test
    void anotherFormatIsRefused() {
        assertThatThrownBy(() -> TableState.parse("{\"format\":2}")).hasMessageContaining("has format 2");
    }

    /** The SHA-256 of "3:1.5-1:21:2020-01-02 03:04:05.62:ff". */
    @Test
    void aHashedKeyStaysTheSame() {
        assertThat(Values.hash(Arrays.asList(
                        new BigDecimal("1.50"), null, LocalDateTime.parse("2020-01-02T03:04:05.600"), new byte[] {-1})))
                .isEqualTo("68a2bda7f2dcebefe8e9fecb2cb7aa02467cb2387070fbe7e849fc73d9d392dc");
    }
}
