package io.redolent.decoder.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.decoder.RedoException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogPathsTest {
    @Test
    void takesAnSftpPathAsTyped() {
        assertThat(SftpAddress.parse("sftp://oracle@db_1.example/u01/old logs/100%"))
                .isEqualTo(new SftpAddress("oracle", "db_1.example", 22, "/u01/old logs/100%"));
        assertThat(SftpAddress.parse("SFTP://me@corp@[::1]:2222/"))
                .isEqualTo(new SftpAddress("me@corp", "::1", 2222, "/"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"+FRA/ORCL/ARCHIVELOG", "sftp://oracle@db.example/+FRA/ORCL"})
    void refusesAsm(String text) {
        assertThatThrownBy(() -> LogPaths.check(text))
                .hasMessageContainingAll("+FRA/ORCL", "ASM", "LOG_ARCHIVE_DEST_n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sftp://oracle:s3cret@db.example/logs",
                "sftp://oracle:s3cret/x@db.example/logs",
                "ftp://oracle:s3cret@db.example/logs",
                "sftp://db.example/logs",
                "sftp://oracle@db.example",
                "sftp://oracle@db.example:99999/logs",
                "nul\0byte"
            })
    void refusesAMalformedPathWithoutRepeatingAPassword(String text) {
        assertThatThrownBy(() -> LogPaths.check(text))
                .isInstanceOf(RedoException.class)
                .hasMessageNotContaining("s3cret");
    }
}
