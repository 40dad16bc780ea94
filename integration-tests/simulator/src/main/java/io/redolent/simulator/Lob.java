package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One LOB value: gives it a place and a locator, and logs its pages. */
final class Lob {
    private static final int LONGEST_INLINE = 3964;

    private final Table table;
    private final Column column;
    private final Cell content;
    private final byte[] id;
    private final Locators locators;

    /** {@code content} holds the value's bytes. */
    Lob(Table table, Column column, Cell content) {
        this(table, column, content, table.database.space.nextLobId());
    }

    private Lob(Table table, Column column, Cell content, byte[] id) {
        this.table = table;
        this.column = column;
        this.content = content;
        this.id = id;
        this.locators = new Locators(column.type(), id);
    }

    /** A new value for the LOB that {@code old} locates. */
    static Lob replacing(Table table, Column column, Cell old, Cell content) {
        return new Lob(table, column, content, Arrays.copyOfRange(old.stored(), 10, 20));
    }

    boolean isInline() {
        return table.spec.lobsInRow && content.stored().length <= LONGEST_INLINE;
    }

    /** The cell of a row that is inserted before the LOB is written. */
    Cell empty() {
        return new Cell(content.value(), inline(RowState.NULL), null);
    }

    /** Writes the value, with no logging if there is no transaction, and returns the row's cell. */
    Cell store(@Nullable UndoChain undo) {
        if (isInline()) {
            return new Cell(content.value(), inline(content.stored()), null);
        }
        int[] pages = new int[(content.stored().length + pageSize() - 1) / pageSize()];
        int extentSize = Math.max(2, pages.length / 3);
        for (int i = 0; i < pages.length; i++) {
            // A block is left out between extents.
            pages[i] = i % extentSize == 0 ? table.database.space.nextBlocks(extentSize + 1) : pages[i - 1] + 1;
        }
        return written(undo, pages, IntStream.range(0, pages.length).toArray());
    }

    /** Writes only the pages that differ from the old content, which is as long, to new blocks. */
    Cell patch(UndoChain undo, int[] oldPages, byte[] oldContent) {
        int[] pages = oldPages.clone();
        int[] touched = IntStream.range(0, pages.length)
                .filter(i -> !Arrays.equals(page(oldContent, i), page(content.stored(), i)))
                .toArray();
        if (oldContent.length != content.stored().length || touched.length == 0 || touched.length == pages.length) {
            throw new IllegalArgumentException("A partial write keeps the length, and changes some pages but not all");
        }
        Arrays.stream(touched).forEach(i -> pages[i] = table.database.space.nextBlocks(1));
        return written(undo, pages, touched);
    }

    private Cell written(@Nullable UndoChain undo, int[] pages, int[] touched) {
        int length = content.stored().length;
        boolean headerBlock = table.spec.cachedLobs && pages.length > 2;
        int header = headerBlock ? table.database.space.nextBlocks(1) : 0;
        if (undo != null) {
            LobPages log = new LobPages(table, column, id, undo);
            log.markStart(length);
            Arrays.stream(touched).forEach(i -> log.page(i, pages[i], page(content.stored(), i)));
            if (table.spec.basicFile) {
                log.index(pages, length);
            } else if (headerBlock) {
                log.headerBlock(header, pages);
            }
            log.markEnd(length);
        }
        byte[] locator;
        if (table.spec.basicFile) {
            locator = table.spec.lobsInRow ? locators.basicFile(length, pages) : locators.basicFileWithoutInode();
        } else if (length == 0) {
            return empty();
        } else {
            locator = headerBlock
                    ? locators.secureFileWithHeaderBlock(length, header)
                    : locators.secureFile(length, pages);
        }
        return new Cell(content.value(), locator, pages);
    }

    private byte[] inline(byte[] bytes) {
        return table.spec.basicFile ? locators.basicFileInline(bytes) : locators.secureFileInline(bytes);
    }

    private byte[] page(byte[] bytes, int number) {
        return Arrays.copyOfRange(bytes, number * pageSize(), Math.min(bytes.length, (number + 1) * pageSize()));
    }

    private int pageSize() {
        return table.spec.basicFile ? Locators.BASIC_FILE_PAGE : Locators.SECURE_FILE_PAGE;
    }
}
