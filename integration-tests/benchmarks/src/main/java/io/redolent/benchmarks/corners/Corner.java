package io.redolent.benchmarks.corners;

import static io.redolent.benchmarks.corners.Reader.AVRO;
import static io.redolent.benchmarks.corners.Reader.JSON;
import static io.redolent.benchmarks.corners.Reader.SQL;
import static io.redolent.benchmarks.corners.Reader.TASK;

import java.util.List;

/** What is timed: each of a corner's readers on each of its loads. */
enum Corner {
    /** The yardstick. */
    PLAIN(Load.OLTP, JSON, TASK),
    FORMATS(Load.OLTP, SQL, Reader.UNDO, AVRO, Reader.DUMP, Reader.STATS),
    LOBS(List.of(Load.LOBS, Load.LOB_BATCH, Load.LARGE_LOB), JSON, SQL, TASK),
    COLUMNS(Load.COLUMNS, JSON, SQL, TASK),
    TABLES(Load.TABLES, JSON, AVRO, TASK),
    DDL(List.of(Load.DDL, Load.PARTITIONS), JSON, TASK),
    FILES(Load.LOG_FILES, JSON, TASK),
    SPILL(Load.SPILL, JSON, TASK),
    SAVEPOINTS(Load.SAVEPOINTS, JSON, TASK),
    CHARSETS(List.of(Load.SINGLE_BYTE, Load.MULTIBYTE), JSON, TASK),
    SFTP(Load.OLTP, JSON, TASK),
    /** The command starts at the last commit. The task resumes, with its schema history, two rows before the end. */
    RESTART(List.of(Load.OLTP, Load.TABLES, Load.DDL), JSON, TASK);

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Load> loads;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Reader> readers;

    Corner(Load load, Reader... readers) {
        this(List.of(load), readers);
    }

    Corner(List<Load> loads, Reader... readers) {
        this.loads = loads;
        this.readers = List.of(readers);
    }
}
