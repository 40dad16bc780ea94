package io.redolent.cli.sql;

import io.redolent.cli.format.ChangeWriter;
import io.redolent.cli.terminal.Terminal;
import io.redolent.decoder.dictionary.SchemaChange;
import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.stream.Commit;

/** SQL_UNDO, newest first. Nothing is printed unless the whole range was read, since half an undo does harm. */
public final class UndoScript implements ChangeWriter {
    private final Terminal terminal;
    private final Headings headings;
    private final RowStatements rows;
    private final NewestFirst script = new NewestFirst();
    private boolean hasDdl;
    private boolean commitHasDdl;

    public UndoScript(Terminal terminal, SqlStyle style) {
        this.terminal = terminal;
        this.headings = new Headings(style.zone());
        this.rows = new RowStatements(style);
    }

    @Override
    public void begin(Commit commit) {
        commitHasDdl = false;
    }

    @Override
    public void statement(String ddl) {
        hasDdl = true;
        commitHasDdl = true;
        SqlText.comment("DDL has no undo: " + ddl.strip(), script.entry());
        script.endEntry();
    }

    @Override
    public void schemaChange(SchemaChange change) {
        if (!commitHasDdl) {
            statement("a change to " + change.table());
        }
    }

    @Override
    public void row(ChangeCursor change) {
        rows.append(change, script.entry());
        script.endEntry();
    }

    @Override
    public void end(Commit commit) {
        headings.append(commit, script.entry());
        script.endEntry();
    }

    @Override
    public void finish() {
        terminal.eraseProgress();
        script.copyTo(terminal.out());
        if (hasDdl) {
            terminal.note("The range holds DDL, which has no undo. The script marks each place with a comment.");
        }
    }

    @Override
    public void close() {
        script.close();
    }
}
