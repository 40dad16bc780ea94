package io.redolent.cli.sql;

import io.redolent.cli.format.PasswordHashes;
import io.redolent.cli.format.Stops;
import io.redolent.cli.sql.SqlPlan.Term;
import io.redolent.cli.terminal.CommandException;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.RowIds;
import io.redolent.decoder.value.Utf8Buffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statement that makes one row's change, or that takes it back. */
final class RowStatements {
    private final SqlStyle style;
    private final Literals literals = new Literals();
    private final Utf8Buffer sql = new Utf8Buffer(1024);

    RowStatements(SqlStyle style) {
        this.style = style;
    }

    /** Appends the statement whole, or throws and appends nothing. */
    void append(SqlPlan plan, ChangeCursor change, Utf8Buffer out) {
        RowChange row = change.row();
        RowImage from = style.undo() ? row.after() : row.before();
        RowImage to = style.undo() ? row.before() : row.after();
        sql.truncate(0);
        if (row.kind() == (style.undo() ? RowChange.Kind.DELETE : RowChange.Kind.INSERT)) {
            insert(plan, change, to);
        } else if (row.kind() != RowChange.Kind.UPDATE) {
            sql.append("delete from ").append(plan.identifier);
            where(plan, change, from, out);
        } else if (set(plan, change, to)) {
            where(plan, change, from, out);
        } else {
            return;
        }
        finish(plan, out);
    }

    /** For a change of which {@link SqlPlan#movesKey} holds. */
    KeyMove keyMove(SqlPlan plan, ChangeCursor change) {
        RowChange row = change.row();
        Map<Term, String> values = new HashMap<>();
        for (Term term : plan.terms(row)) {
            if (term.isSetIn(row)) {
                sql.truncate(0);
                value(term, style.undo() ? row.before() : row.after(), change);
                values.put(term, sql.toString());
            }
        }
        sql.truncate(0);
        conditions(plan, change, style.undo() ? row.after() : row.before());
        return new KeyMove(plan, Map.copyOf(values), sql.toString());
    }

    void appendTogether(List<KeyMove> moves, Utf8Buffer out) {
        sql.truncate(0);
        sql.append(KeyMove.together(moves));
        finish(moves.get(0).plan(), out);
    }

    private void insert(SqlPlan plan, ChangeCursor change, RowImage values) {
        sql.append("insert into ").append(plan.identifier).append('(');
        String separator = "";
        for (Term term : plan.terms(change.row())) {
            if (plan.isDescribed || values.has(term.column())) {
                sql.append(separator).append(term.identifier());
                separator = ",";
            }
        }
        sql.append(style.pretty() ? ")\n  values (" : ") values (");
        separator = style.pretty() ? "\n    " : "";
        for (Term term : plan.terms(change.row())) {
            if (plan.isDescribed || values.has(term.column())) {
                sql.append(separator);
                value(term, values, change);
                separator = style.pretty() ? ",\n    " : ",";
            }
        }
        sql.append(')');
    }

    /** False if the update set only columns that are not shown. */
    private boolean set(SqlPlan plan, ChangeCursor change, RowImage values) {
        sql.append("update ").append(plan.identifier);
        boolean any = false;
        for (Term term : plan.terms(change.row())) {
            if (term.isSetIn(change.row())) {
                sql.append(any ? (style.pretty() ? ",\n    " : ", ") : (style.pretty() ? "\n  set\n    " : " set "));
                sql.append(term.identifier()).append(" = ");
                value(term, values, change);
                any = true;
            }
        }
        return any;
    }

    private void where(SqlPlan plan, ChangeCursor change, RowImage image, Utf8Buffer out) {
        int start = sql.size();
        int firstCondition =
                sql.append(style.pretty() ? "\n  where\n    " : " where ").size();
        if (!conditions(plan, change, image)) {
            rowNotIdentified(plan, change, out);
        }
        if (sql.size() == firstCondition) {
            sql.truncate(start);
        }
    }

    /** Returns whether they tell the row from all that differ from it. */
    private boolean conditions(SqlPlan plan, ChangeCursor change, RowImage image) {
        RowChange row = change.row();
        int start = sql.size();
        for (Term term : plan.terms(row)) {
            int column = term.column();
            boolean known = (plan.isDescribed || style.undo()) ? image.has(column) : image.isLogged(column);
            if (known && term.isComparable()) {
                condition(start).append(term.identifier()).append(image.isNull(column) ? " IS " : " = ");
                value(term, image, change);
            }
        }
        if (style.withRowIds() && row.headBlock() != 0) {
            RowIds.append(
                    row.dataObjectId(),
                    row.headBlock(),
                    row.headSlot(),
                    condition(start).append("ROWID = '"));
            sql.append('\'');
            return true;
        }
        if (!plan.keyIsIn(image) || sql.size() == start) {
            return false;
        }
        if (plan.hasNoKey) {
            condition(start).append("ROWNUM = 1");
        }
        return !plan.hasNoKey || plan.comparesAllColumns;
    }

    private Utf8Buffer condition(int start) {
        return sql.size() == start ? sql : sql.append(style.pretty() ? " and\n    " : " and ");
    }

    private void rowNotIdentified(SqlPlan plan, ChangeCursor change, Utf8Buffer out) {
        String reason = plan.hasNoKey && !plan.comparesAllColumns
                ? "The table has no key, and some columns are excluded or cannot be compared"
                : "The key is not logged or is excluded";
        if (style.undo()) {
            throw new CommandException(
                    "Cannot undo the change to " + change.table() + " at SCN " + change.scn() + ". " + reason
                            + ", so the statement could change other rows. Add --rowid to find the row by its address");
        }
        SqlText.comment(reason + ", so this can match other rows too; --rowid tells them apart.", out);
    }

    private void value(Term term, RowImage image, ChangeCursor change) {
        int column = term.column();
        if (!image.has(column)) {
            throw Stops.atColumn(
                    change, term.name(), "Redo does not hold its " + (style.undo() ? "old" : "new") + " value");
        }
        ColumnType type = term.type();
        byte[] bytes = image.bytes(column);
        int offset = image.offset(column);
        int length = image.length(column);
        if (image.isNull(column)) {
            sql.append("NULL");
        } else if (type != null) {
            try {
                literals.append(type, bytes, offset, length, sql);
            } catch (RedoException e) {
                throw Stops.atColumn(change, term.name(), e);
            }
        } else if (PasswordHashes.isHash(change.row().objectId(), bytes, offset, length)) {
            sql.append(PasswordHashes.WITHHELD);
        } else {
            Literals.raw(bytes, offset, length, sql);
        }
    }

    private void finish(SqlPlan plan, Utf8Buffer out) {
        if (plan.hasAmpersand) {
            out.append(SqlText.NO_SUBSTITUTION);
        }
        boolean isBlock = literals.needsBlock() || plan.hasControlCharacter;
        int start = out.size();
        if (literals.needsBlock()) {
            literals.appendBlock(sql, out);
        } else {
            out.append(sql.array(), 0, sql.size());
        }
        if (plan.hasControlCharacter) {
            String statement = new String(out.array(), start, out.size() - start, StandardCharsets.UTF_8);
            out.truncate(start);
            out.append(SqlText.executeImmediate(statement));
        }
        out.append(!style.withDelimiters() ? "\n" : isBlock ? "\n/\n" : ";\n");
    }
}
