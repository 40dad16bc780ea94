package io.redolent.cli.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.redolent.cli.format.JsonPlan.Member;
import io.redolent.cli.terminal.Output;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.Xid;
import io.redolent.decoder.dictionary.SchemaChange;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.stream.Commit;
import io.redolent.decoder.value.RowIds;
import io.redolent.decoder.value.Utf8Buffer;
import io.redolent.decoder.value.ValueText;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A line of JSON for each change. */
public final class JsonWriter implements ChangeWriter {
    private static final byte[] COMMIT_SCN = "{\"commit_scn\":".getBytes(US_ASCII);
    private static final byte[] XID = ",\"xid\":\"".getBytes(US_ASCII);
    private static final byte[] OPERATION = ",\"op\":\"".getBytes(US_ASCII);
    private static final byte[] BEFORE = ",\"before\":".getBytes(US_ASCII);
    private static final byte[] AFTER = ",\"after\":".getBytes(US_ASCII);
    private static final byte[] NULL = "null".getBytes(US_ASCII);

    private final Output output;
    private final Utf8Buffer out;
    private final boolean withRowIds;
    private final Plans<JsonPlan> plans = new Plans<>(JsonPlan::new);
    private final Utf8Buffer lineStart = new Utf8Buffer(128);
    private final Utf8Buffer timeAndUser = new Utf8Buffer(64);
    private @Nullable Commit commit;
    private Instant time = Instant.MIN;
    private @Nullable String user;
    private int timeLength;

    /** Where each member of the last object starts in the buffer, and then where the last one ends. */
    private int[] memberStarts = {};

    public JsonWriter(Output output, boolean withRowIds) {
        this.output = output;
        this.out = output.buffer();
        this.withRowIds = withRowIds;
    }

    @Override
    public void begin(Commit commit) {
        this.commit = commit;
        Xid xid = commit.xid();
        lineStart.truncate(0);
        lineStart.append(COMMIT_SCN).appendDecimal(commit.scn()).append(XID);
        lineStart.appendDecimal(xid.undoSegment()).append('.').appendDecimal(xid.slot());
        lineStart.append('.').appendDecimal(xid.sequence()).append('"');
        if (commit.outcome() != Commit.Outcome.COMMITTED) {
            JsonPlan.quoted(commit.outcome().name().toLowerCase(Locale.ROOT), lineStart.append(",\"outcome\":"));
        }
        if (!commit.isWhole()) {
            lineStart.append(",\"incomplete\":true");
        }
        if (!commit.time().equals(time) || !Objects.equals(commit.userName(), user)) {
            encodeTimeAndUser(commit);
        }
        lineStart.append(timeAndUser.array(), 0, timeAndUser.size()).append(OPERATION);
    }

    @Override
    public void schemaChange(SchemaChange change) {
        if (change.kind() == SchemaChange.Kind.RELOAD_NEEDED) {
            throw Stops.rowsWithoutRedo(Objects.requireNonNull(commit), change);
        }
        if (change.kind() == SchemaChange.Kind.TRUNCATE) {
            startLine('t', plans.of(change.table()));
            output.line("{},\"before\":null,\"after\":null}");
        }
    }

    @Override
    public void row(ChangeCursor change) {
        JsonPlan plan = plans.of(change.table());
        RowChange row = change.row();
        int start = out.size();
        try {
            startLine(code(row.kind()), plan);
            if (plan.isDescribed) {
                described(plan, change);
            } else {
                undescribed(row);
            }
        } catch (RuntimeException e) {
            out.truncate(start);
            throw e;
        }
        if (withRowIds && row.headBlock() != 0) {
            RowIds.append(row.dataObjectId(), row.headBlock(), row.headSlot(), out.append(",\"rowid\":\""));
            out.append('"');
        }
        out.append('}').append('\n');
        output.flushIfFull();
    }

    @Override
    public void idle() {
        output.flush();
    }

    /** The letters of Debezium's envelope. */
    static char code(RowChange.Kind kind) {
        return switch (kind) {
            case INSERT -> 'c';
            case UPDATE -> 'u';
            case DELETE -> 'd';
        };
    }

    private void encodeTimeAndUser(Commit next) {
        if (!next.time().equals(time)) {
            time = next.time();
            timeAndUser.truncate(0);
            JsonPlan.quoted(time.toString(), timeAndUser.append(",\"time\":"));
            timeLength = timeAndUser.size();
        }
        user = next.userName();
        timeAndUser.truncate(timeLength);
        if (user != null) {
            JsonPlan.quoted(user, timeAndUser.append(",\"user\":"));
        }
    }

    private void startLine(char operation, JsonPlan plan) {
        out.append(lineStart.array(), 0, lineStart.size()).append(operation).append(plan.names);
    }

    private void described(JsonPlan plan, ChangeCursor change) {
        RowChange row = change.row();
        RowChange.Kind kind = row.kind();
        object(plan.key, kind == RowChange.Kind.DELETE ? row.before() : row.after(), change);
        out.append(BEFORE);
        if (kind == RowChange.Kind.INSERT) {
            out.append(NULL).append(AFTER);
            object(plan.columns, row.after(), change);
        } else {
            object(plan.columns, row.before(), change);
            out.append(AFTER);
            if (kind == RowChange.Kind.DELETE) {
                out.append(NULL);
            } else {
                afterUpdate(plan.columns, change);
            }
        }
        if (plan.hasLobs) {
            changedUnlogged(plan.columns, row.after());
        }
    }

    private void object(Member[] members, RowImage image, ChangeCursor change) {
        if (memberStarts.length <= members.length) {
            memberStarts = new int[members.length + 1];
        }
        int start = out.size();
        for (int i = 0; i < members.length; i++) {
            memberStarts[i] = out.size();
            member(members[i], image, change);
        }
        memberStarts[members.length] = out.size();
        close(start);
    }

    /** Copies the text of each run of unchanged columns from the before image, which was just written. */
    private void afterUpdate(Member[] members, ChangeCursor change) {
        RowImage before = change.row().before();
        RowImage after = change.row().after();
        int start = out.size();
        int run = 0;
        for (int i = 0; i < members.length; i++) {
            if (!after.sameValue(members[i].column(), before)) {
                copyMembers(run, i);
                member(members[i], after, change);
                run = i + 1;
            }
        }
        copyMembers(run, members.length);
        close(start);
    }

    private void copyMembers(int from, int to) {
        if (from < to) {
            out.append(',').append(out.array(), memberStarts[from] + 1, memberStarts[to] - memberStarts[from] - 1);
        }
    }

    private void member(Member member, RowImage image, ChangeCursor change) {
        int column = member.column();
        if (!image.has(column)) {
            return;
        }
        if (image.isNull(column)) {
            out.append(member.opening(), 0, member.opening().length - 1).append(NULL);
            return;
        }
        out.append(member.opening());
        try {
            ValueText.appendJson(member.type(), image.bytes(column), image.offset(column), image.length(column), out);
        } catch (RedoException e) {
            throw Stops.atColumn(change, member.name(), e);
        }
        out.append('"');
    }

    /** Each member was written after a comma, so the first comma becomes the brace. */
    private void close(int start) {
        if (out.size() == start) {
            out.append('{');
        } else {
            out.array()[start] = '{';
        }
        out.append('}');
    }

    /** An absent LOB is otherwise taken as unchanged. */
    private void changedUnlogged(Member[] members, RowImage after) {
        int start = out.size();
        for (Member member : members) {
            if (after.isChangedUnlogged(member.column())) {
                JsonPlan.quoted(member.name(), out.append(out.size() == start ? ",\"changed_unlogged\":[" : ","));
            }
        }
        if (out.size() > start) {
            out.append(']');
        }
    }

    private void undescribed(RowChange row) {
        out.append("{}").append(BEFORE);
        stored(row, row.before(), row.kind() != RowChange.Kind.INSERT);
        out.append(AFTER);
        stored(row, row.after(), row.kind() != RowChange.Kind.DELETE);
    }

    private void stored(RowChange row, RowImage image, boolean exists) {
        if (!exists) {
            out.append(NULL);
            return;
        }
        int start = out.size();
        for (int column = 1; column <= image.lastColumn(); column++) {
            if (image.has(column)) {
                out.append(",\"COL ").appendDecimal(column).append("\":");
                storedValue(row, image, column);
            }
        }
        close(start);
    }

    private void storedValue(RowChange row, RowImage image, int column) {
        byte[] bytes = image.bytes(column);
        if (image.isNull(column)) {
            out.append(NULL);
        } else if (PasswordHashes.isHash(row.objectId(), bytes, image.offset(column), image.length(column))) {
            JsonPlan.quoted(PasswordHashes.WITHHELD, out);
        } else {
            out.append('"')
                    .appendHex(bytes, image.offset(column), image.length(column))
                    .append('"');
        }
    }
}
