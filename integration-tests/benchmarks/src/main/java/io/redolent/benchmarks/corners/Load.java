package io.redolent.benchmarks.corners;

import io.redolent.benchmarks.decode.LoadWriter;
import io.redolent.benchmarks.decode.RedoLoad;
import io.redolent.simulator.Database;
import io.redolent.simulator.Row;
import io.redolent.simulator.Table;
import io.redolent.simulator.TableSpec;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.CharacterSet;
import io.redolent.simulator.value.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The kinds of redo that corners are timed on. Each says what its size counts. */
enum Load {
    /** Rounds of small mixed transactions. */
    OLTP(750) {
        @Override
        long write(Database database, int size) {
            LoadWriter writer = new LoadWriter(database, RedoLoad.OLTP);
            for (int i = 0; i < size; i++) {
                writer.round();
            }
            return (long) size * LoadWriter.CHANGES_PER_ROUND;
        }
    },
    /** Rows with a CLOB and a BLOB of up to 40,000 characters and bytes, half of them in BasicFiles. */
    LOBS(300) {
        @Override
        long write(Database database, int size) {
            List<Table> tables = List.of(
                    lobs(database.table("SECURE")), lobs(database.table("BASIC").basicFileLobs()));
            SplittableRandom random = new SplittableRandom(1);
            for (int id = 0; id < size; id++) {
                insertLobs(database, tables.get(id % 2), id, random.nextInt(1, 40_000), random);
            }
            return size;
        }
    },
    /** Rows of one transaction, each with a short BLOB that is stored out of row. */
    LOB_BATCH(10_000) {
        @Override
        long write(Database database, int size) {
            Table table = lobs(database.table("SECURE").lobsOutOfRow());
            Transaction transaction = database.begin();
            for (int id = 0; id < size; id++) {
                transaction.insert(table, id, null, new byte[100]);
                transaction.forgetChanges();
                table.forgetRows();
            }
            transaction.commit();
            return size;
        }
    },
    /** Characters of one CLOB, and bytes of one BLOB. */
    LARGE_LOB(2_000_000) {
        @Override
        long write(Database database, int size) {
            insertLobs(database, lobs(database.table("SECURE")), 1, size, new SplittableRandom(1));
            return 1;
        }
    },
    /** Rows of 1,000 columns, each inserted and updated. */
    COLUMNS(500) {
        @Override
        long write(Database database, int size) {
            TableSpec spec = keyed(database.table("WIDE"));
            for (int i = 1; i < 1000; i++) {
                spec.column("COLUMN_" + i, i % 2 == 0 ? Type.number(9, 0) : Type.varchar2(20));
            }
            Table table = spec.create();
            for (int id = 0; id < size; id++) {
                int first = id;
                Object[] values = new Object[1000];
                Arrays.setAll(values, i -> i % 2 == 0 ? first + i : "value " + i);
                Transaction transaction = database.begin();
                transaction.update(transaction.insert(table, values), "COLUMN_" + (2 + 2 * (id % 499)), -1);
                transaction.commit();
                table.forgetRows();
            }
            return 2L * size;
        }
    },
    /** Tables, which take turns to get 20 rows each. */
    TABLES(1000) {
        @Override
        long write(Database database, int size) {
            List<Table> tables = IntStream.range(0, size)
                    .mapToObj(i -> notes(database, "TABLE_" + i))
                    .toList();
            for (int id = 0; id < 20; id++) {
                for (Table table : tables) {
                    insert(database, table, id, note(id));
                }
            }
            return 20L * size;
        }
    },
    /** Rounds that create a table, add a column and rename another, with a row after each. Every other table is dropped. */
    DDL(100) {
        @Override
        long write(Database database, int size) {
            Table steady = notes(database, "STEADY");
            insert(database, steady, -1, note(-1));
            for (int i = 0; i < size; i++) {
                Table table = notes(database, "TABLE_" + i);
                insert(database, table, 1, note(1));
                database.ddl().columns(table).add("EXTRA", Type.number(9, 0));
                insert(database, table, 2, note(2), i);
                database.ddl().columns(steady).rename(steady.columns().get(1).name(), "NOTE_" + i);
                insert(database, steady, i, note(i));
                if (i % 2 == 0) {
                    database.ddl().purge(table);
                }
            }
            return 3L * size + 1;
        }
    },
    /** Partitions that are added to one table, with a row in each. */
    PARTITIONS(300) {
        @Override
        long write(Database database, int size) {
            Table table =
                    keyed(database.table("DAYS")).rangePartitionedBy("ID", 1).create();
            insert(database, table, 0);
            for (int id = 1; id < size; id++) {
                database.ddl().partitions(table).add("DAY_" + id, id + 1);
                insert(database, table, id);
            }
            return size;
        }
    },
    /** Archived logs, with a row in each. */
    LOG_FILES(1000) {
        @Override
        long write(Database database, int size) {
            Table table = notes(database, "LEDGER");
            for (int id = 0; id < size; id++) {
                insert(database, table, id, note(id));
                database.switchLog();
            }
            return size;
        }
    },
    /** Rows of four transactions that are open at once, and do not fit the memory limit. */
    SPILL(120_000) {
        @Override
        long write(Database database, int size) {
            Table table = notes(database, "LEDGER");
            List<Transaction> open = Stream.generate(database::begin).limit(4).toList();
            for (int id = 0; id < size; id++) {
                Transaction transaction = open.get(id % open.size());
                transaction.insert(table, id, note(id).repeat(10));
                transaction.forgetChanges();
                table.forgetRows();
            }
            open.forEach(Transaction::commit);
            return size;
        }
    },
    /** Savepoints in one transaction, each rolled back to. At the end the second half is taken back too. */
    SAVEPOINTS(15_000) {
        @Override
        long write(Database database, int size) {
            Table table = notes(database, "LEDGER");
            Transaction transaction = database.begin();
            List<Transaction.Savepoint> savepoints = new ArrayList<>();
            for (int id = 0; id < size; id++) {
                Row row = transaction.insert(table, id, note(id).repeat(10));
                savepoints.add(transaction.savepoint());
                transaction.update(row, "NOTE", note(id));
                transaction.insert(table, -1, note(id));
                transaction.rollbackTo(savepoints.get(id));
            }
            transaction.rollbackTo(savepoints.get(size / 2 - 1));
            transaction.commit();
            return size / 2;
        }
    },
    /** Rows of Russian text. */
    SINGLE_BYTE(12_000, CharacterSet.CL8MSWIN1251) {
        @Override
        long write(Database database, int size) {
            return writeText(database, size, "абвгдеёжзиклмнопрстуфхцчшыэюя   ,1", 1000);
        }
    },
    /** Rows of Japanese text. */
    MULTIBYTE(12_000, CharacterSet.JA16SJIS) {
        @Override
        long write(Database database, int size) {
            return writeText(database, size, "日本語漢字東京表示のはをにがでカタナ、。 1A", 500);
        }
    };

    final int smallSize;
    final CharacterSet characterSet;

    Load(int smallSize) {
        this(smallSize, CharacterSet.AL32UTF8);
    }

    Load(int smallSize, CharacterSet characterSet) {
        this.smallSize = smallSize;
        this.characterSet = characterSet;
    }

    /** Returns the number of row changes that were committed. */
    abstract long write(Database database, int size);

    static TableSpec keyed(TableSpec spec) {
        return spec.primaryKey("ID", Type.number(18, 0));
    }

    /** Returns the commit SCN. */
    static long insert(Database database, Table table, Object... values) {
        Transaction transaction = database.begin();
        transaction.insert(table, values);
        long scn = transaction.commit();
        table.forgetRows();
        return scn;
    }

    private static Table notes(Database database, String name) {
        return keyed(database.table(name)).column("NOTE", Type.varchar2(2000)).create();
    }

    private static String note(int id) {
        return "Entry " + id + " of the ledger. ";
    }

    private static Table lobs(TableSpec spec) {
        return keyed(spec).column("TEXT", Type.CLOB).column("BYTES", Type.BLOB).create();
    }

    private static void insertLobs(Database database, Table table, int id, int length, SplittableRandom random) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        insert(
                database,
                table,
                id,
                text("etaoinshrdlucmfwypvbgkqjxz".repeat(3) + "          ,.é'\n", length, random),
                bytes);
    }

    private static long writeText(Database database, int rows, String letters, int length) {
        Table table = notes(database, "TEXTS");
        SplittableRandom random = new SplittableRandom(1);
        for (int id = 0; id < rows; id++) {
            insert(database, table, id, text(letters, length, random));
        }
        return rows;
    }

    private static String text(String letters, int length, SplittableRandom random) {
        char[] text = new char[length];
        for (int i = 0; i < length; i++) {
            text[i] = letters.charAt(random.nextInt(letters.length()));
        }
        return new String(text);
    }
}
