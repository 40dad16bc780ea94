package io.redolent.simulator;

import io.redolent.simulator.log.ArchiveFiles;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.LogFiles;
import io.redolent.simulator.log.LogIdentity;
import io.redolent.simulator.log.LogWriter.Settings;
import io.redolent.simulator.log.OnlineGroups;
import io.redolent.simulator.log.Version;
import io.redolent.simulator.value.CharacterSet;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Unless told otherwise: a little-endian 19c non-CDB in AL32UTF8, with 512-byte blocks, one strand and noise. */
public final class DatabaseBuilder {
    final Path directory;
    long seed = 1;
    CharacterSet characterSet = CharacterSet.AL32UTF8;

    @Nullable
    String pdbName;

    long startScn = 4_294_960_000L;
    Instant startTime = Instant.parse("2025-01-31T23:59:50Z");
    ZoneId hostZone = ZoneOffset.UTC;
    Set<Shape> shapes = EnumSet.of(Shape.NOISE);
    boolean keepsExpected = true;
    boolean supplementalLogging = true;
    boolean utcCommitTime = true;
    int threads = 1;
    IntFunction<LogFiles> files;
    private Version version = Version.V19;
    private ByteOrder byteOrder = ByteOrder.LITTLE_ENDIAN;
    private int blockSize = 512;
    private int strands = 1;
    private long logBytes = 50 << 20;
    long databaseId = 1_480_713_269L;

    DatabaseBuilder(Path directory) {
        this.directory = directory;
        this.files = thread -> new ArchiveFiles(directory.resolve("redo"));
    }

    public DatabaseBuilder seed(long value) {
        seed = value;
        return this;
    }

    /** Takes the seed, and picks the version, byte order, block size, strands and container by it. */
    public DatabaseBuilder variedBy(long value) {
        SplittableRandom random = new SplittableRandom(value);
        version = List.of(Version.values()).get(Math.floorMod(value, Version.values().length));
        byteOrder = value % 2 == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        blockSize = new int[] {512, 1024, 4096}[Math.floorMod(value, 3)];
        strands = random.nextInt(1, 4);
        pdbName = version.atLeast(Version.V12_1) && random.nextBoolean() ? "PDB1" : null;
        return seed(value);
    }

    public DatabaseBuilder version(Version value) {
        version = value;
        return this;
    }

    public DatabaseBuilder byteOrder(ByteOrder value) {
        byteOrder = value;
        return this;
    }

    public DatabaseBuilder blockSize(int value) {
        blockSize = value;
        return this;
    }

    public DatabaseBuilder strands(int value) {
        strands = value;
        return this;
    }

    public DatabaseBuilder pdb(String name) {
        pdbName = name;
        return this;
    }

    public DatabaseBuilder characterSet(CharacterSet value) {
        characterSet = value;
        return this;
    }

    /** The size at which a log is switched. */
    public DatabaseBuilder logBytes(long value) {
        logBytes = value;
        return this;
    }

    public DatabaseBuilder databaseId(long value) {
        databaseId = value;
        return this;
    }

    public DatabaseBuilder startScn(long value) {
        startScn = value;
        return this;
    }

    /** The first moment, and the zone of the host's wall clock. */
    public DatabaseBuilder startTime(ZonedDateTime value) {
        startTime = value.toInstant();
        hostZone = value.getZone();
        return this;
    }

    /** Replaces the default, which is {@link Shape#NOISE} alone. */
    public DatabaseBuilder shapes(Set<Shape> value) {
        shapes = EnumSet.noneOf(Shape.class);
        shapes.addAll(value);
        return this;
    }

    public DatabaseBuilder shapes(Shape... value) {
        return shapes(Set.of(value));
    }

    /** For huge runs: keeps no expected changes. */
    public DatabaseBuilder withoutExpected() {
        keepsExpected = false;
        return this;
    }

    /** Not even minimal supplemental logging. Capture must refuse such redo. */
    public DatabaseBuilder withoutSupplementalLogging() {
        supplementalLogging = false;
        return this;
    }

    /** Commits have only the host's wall clock, as they may in older releases. */
    public DatabaseBuilder withoutUtcCommitTime() {
        utcCommitTime = false;
        return this;
    }

    /** Sends each thread's blocks somewhere other than to archived logs in {@code redo/}. */
    public DatabaseBuilder files(IntFunction<LogFiles> value) {
        files = value;
        return this;
    }

    /** Writes online logs in {@code online/}, three groups of two members, and archives them to {@code redo/}. */
    public DatabaseBuilder online() {
        return files(thread -> new OnlineGroups(directory.resolve("online"), directory.resolve("redo"), 3, 2));
    }

    /** RAC: that many instances, each with its redo thread. Sessions take turns among them. */
    public DatabaseBuilder threads(int value) {
        threads = value;
        return this;
    }

    public Database open() {
        if (pdbName != null && !version.atLeast(Version.V12_1)) {
            throw new IllegalStateException(version + " has no containers");
        }
        return new Database(this);
    }

    Settings logSettings(int thread) {
        LogIdentity identity = new LogIdentity("SIM", databaseId, 778_902_391L, 1_190_000_000L, 1, 0, 0, thread);
        return new Settings(new Format(version, byteOrder, blockSize), identity, 100, logBytes, strands);
    }
}
