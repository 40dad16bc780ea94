package io.redolent.decoder.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.redolent.simulator.log.LogWriter;
import io.redolent.simulator.log.OnlineGroups;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveLogsTest {
    @TempDir
    Path directory;

    private Site site;
    private OnlineGroups groups;

    @BeforeEach
    void createSite() {
        site = new Site(directory);
        groups = site.groups();
    }

    @Test
    void deliversEachWriteAtOnceAcrossSwitchesAndReuse() throws InterruptedException {
        LogWriter writer = site.thread(1, groups);
        try (Reading reading = Site.read(site.impatient())) {
            for (int log = 0; log < 8; log++) {
                for (int write = 0; write < 8 - log; write++) {
                    List<Integer> written = site.write(writer, 5);
                    assertThat(reading.drain()).isEqualTo(written);
                }
                writer.switchLog();
                reading.awaitExactly(site.write(writer, 1));
            }
            assertThat(reading.reader.ended()).isFalse();
        }
    }

    @Test
    void deliversNothingOfAWriteUntilItIsWhole() throws InterruptedException {
        LogWriter writer = site.thread(1, groups);
        try (Reading reading = Site.read(site.following())) {
            groups.tearWrites(() -> {
                int before = reading.numbers.size();
                assertThat(reading.drain()).hasSize(before);
            });
            for (int write = 1; write <= 200; write++) {
                reading.awaitExactly(site.write(writer, 3));
                if (write % 20 == 0) {
                    writer.switchLog();
                }
            }
        }
    }

    @Test
    void keepsUpWithAWriterThatNeverWaits() throws InterruptedException {
        LogWriter writer = site.thread(1, groups);
        groups.tearWrites(Thread::yield);
        try (Reading reading = Site.read(site.following())) {
            CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> {
                for (int log = 0; log < 150; log++) {
                    site.writeLog(writer);
                }
            });
            reading.awaitExactly(IntStream.rangeClosed(1, 150 * 40).boxed().toList());
            writing.join();
        }
    }

    @Test
    @Tag("fault-45")
    void goesOnFromTheArchiveWhenAMemberIsReusedUnderIt() throws InterruptedException {
        LogWriter writer = site.thread(1, groups);
        try (Reading reading = Site.read(site.impatient())) {
            reading.awaitExactly(site.write(writer, 10));
            for (int log = 0; log < 3; log++) {
                site.writeLog(writer);
            }
            reading.awaitExactly(site.write(writer, 100));
        }
    }

    @Test
    @Tag("fault-45")
    void stopsWhenAReusedMemberWasNotArchived() throws Exception {
        LogWriter writer = site.thread(1, groups);
        try (Reading reading = Site.read(site.impatient())) {
            List<Integer> before = site.write(writer, 10);
            reading.awaitExactly(before);
            for (int log = 0; log < 4; log++) {
                site.writeLog(writer);
            }
            Files.delete(site.archived(1, 10));

            assertThat(reading.awaitFailure()).contains("Missing redo: thread 1 sequence 10 from block");
            assertThat(reading.numbers).isEqualTo(before);
        }
    }

    @Test
    @Tag("fault-45")
    void readsABadBlockOfOneMemberFromTheOther() throws Exception {
        LogWriter writer = site.thread(1, groups);
        site.write(writer, 30);
        Damage.flipByte(groups.currentMembers().get(0), 3, 50);
        Damage.flipByte(groups.currentMembers().get(1), 5, 50);

        try (Reading reading = Site.read(site.impatient())) {
            assertThat(reading.drain()).isEqualTo(site.written);
        }
    }

    @Test
    @Tag("fault-45")
    void readsABlockAgainUntilItsChecksumHolds() throws Exception {
        site.writeLog(site.archivedThread(1));
        Damage.flipByte(site.archived(1, 10), 2, 50);

        try (Reading reading = Site.read(site.following())) {
            assertThat(reading.drain()).isEmpty();
            assertThat(reading.reader.status().waitingFor()).contains("block 2 has a bad checksum");
            Damage.flipByte(site.archived(1, 10), 2, 50);
            reading.awaitExactly(site.written);
            assertThat(reading.reader.status().waitingFor()).isNull();
        }
    }

    @Test
    void stopsAtABlockThatStaysBadInEveryMember() throws IOException {
        site.write(site.thread(1, groups), 30);
        for (Path member : groups.currentMembers()) {
            Damage.flipByte(member, 2, 50);
        }

        try (Reading reading = Site.read(site.following().withPatience(Duration.ofMillis(50)))) {
            assertThat(reading.awaitFailure()).contains("block 2 has a bad checksum");
            assertThat(reading.numbers).isEmpty();
        }
    }

    @Test
    @Tag("fault-43")
    void waitsForAnArchiveThatIsStillBeingCopied() throws Exception {
        LogWriter writer = site.thread(1, groups);
        groups.holdArchiving();
        List<Integer> first = site.writeLog(writer);
        site.writeLog(writer);

        try (Reading reading = Site.read(new LogSettings(List.of(site.archive), List.of(), true, null))) {
            for (int bytes : new int[] {0, 20, 700, 1024, 9_000}) {
                groups.copyOldest(bytes);
                assertThat(reading.settle()).hasSizeLessThan(first.size());
            }
            assertThat(reading.reader.status().waitingFor()).contains("cut short");
            groups.archiveAll();
            reading.awaitExactly(site.written);
        }
    }

    @Test
    @Tag("fault-44")
    void waitsForALogThatIsArchivedAfterItsSuccessor() throws Exception {
        LogWriter writer = site.archivedThread(1);
        List<Integer> first = site.writeLog(writer);
        site.writeLog(writer);
        site.writeLog(writer);
        Path late = Files.move(site.archived(1, 11), directory.resolve("late"));

        try (Reading patient = Site.read(site.following());
                Reading impatient = Site.read(site.impatient())) {
            assertThat(impatient.failure()).contains("Missing redo: thread 1 sequence 11");
            assertThat(patient.settle()).isEqualTo(first);
            assertThat(patient.reader.status().bytesBehind()).isEqualTo(Files.size(site.archived(1, 12)) - 1024);
            Files.move(
                    late,
                    Files.createDirectories(site.archive.resolve("new/day")).resolve("log"));
            patient.awaitExactly(site.written);
        }
    }

    @Test
    void findsALogThatWasCopiedOverAStrayFile() throws IOException, InterruptedException {
        LogWriter writer = site.archivedThread(1);
        List<Integer> first = site.writeLog(writer);
        site.writeLog(writer);
        byte[] log = Files.readAllBytes(site.archived(1, 11));
        Files.writeString(site.archived(1, 11), "This is the error page of a failed download.");

        try (Reading reading = Site.read(site.impatient())) {
            reading.awaitExactly(first);
            Files.write(site.archived(1, 11), log);
            reading.awaitExactly(site.writeLog(writer));
        }
    }

    @Test
    void namesAnUnreadableFileThatMayBeTheNextLog() throws IOException, InterruptedException {
        LogWriter writer = site.archivedThread(1);
        List<Integer> first = site.writeLog(writer);
        site.writeLog(writer);
        Path next = site.archived(1, 11);
        Files.write(next, Arrays.copyOf(Files.readAllBytes(next), 700));

        try (Reading reading = Site.read(site.impatient())) {
            assertThat(reading.settle()).isEqualTo(first);
            assertThat(reading.reader.status().waitingFor()).contains("sequence 11", next.toString());
        }
    }

    @Test
    void refusesToWaitWhenNoLogMayBeRead() throws IOException {
        site.writeLog(site.archivedThread(1));
        Path log = Files.setPosixFilePermissions(site.archived(1, 10), Set.of());
        assumeFalse(Files.isReadable(log), "root may read any file");

        assertThatThrownBy(() -> RedoLogs.open(site.following())).hasMessageContainingAll("Permission", log.toString());
    }

    @Test
    void findsALogInADirectoryThatHasLongBeenQuiet() throws Exception {
        for (int day = 0; day < 40; day++) {
            Path old = Files.createDirectory(site.archive.resolve("day" + day));
            Files.setLastModifiedTime(old, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
        }
        Site other = new Site(directory.resolve("other"));
        other.writeLog(other.archivedThread(1));

        try (Reading reading = Site.read(site.following())) {
            assertThat(reading.drain()).isEmpty();
            Files.move(other.archived(1, 10), site.archive.resolve("day7/log"));
            for (int turn = 0; turn < 6; turn++) {
                reading.logs.headers();
            }
            assertThat(reading.drain()).isEqualTo(other.written);
        }
    }

    @Test
    void readsTheHeaderOfAnArchivedLogOnlyOnce() throws Exception {
        LogWriter writer = site.archivedThread(1);
        try (Reading reading = Site.read(site.following())) {
            reading.awaitExactly(site.writeLog(writer));
            Damage.setWord(site.archived(1, 10), 1, 24, 78);

            // A second look would find another database's log.
            reading.awaitExactly(site.writeLog(writer));
        }
    }

    @Test
    void withoutFollowingEndsAtTheLastWholeWrite() {
        LogWriter writer = site.thread(1, groups);
        site.writeLog(writer);
        site.write(writer, 10);

        try (RedoLogs live = RedoLogs.open(site.following());
                RedoLogs logs = live.withoutFollowing()) {
            Reading reading = new Reading(logs, logs.readFrom(logs.firstScn(), null));
            assertThat(reading.drain()).isEqualTo(site.written);
            assertThat(reading.reader.ended()).isTrue();
        }
    }
}
