package io.redolent.cli.sql;

import io.redolent.cli.format.Plans;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.value.Utf8Buffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The statements for a transaction's rows. From a change of key on, they wait for {@link KeyOrder}. */
final class TransactionScript implements KeyOrder.Receiver {
    /** Redo does not mark where a statement ends, and its triggers may change other rows between two of its own. */
    private static final int MOST_CHANGES_BETWEEN_MOVES = 10_000;

    private final Plans<SqlPlan> plans;
    private final RowStatements statements;
    private final Utf8Buffer out;
    private final Runnable afterStatement;
    private final Utf8Buffer held = new Utf8Buffer(1024);
    private final Set<SqlPlan> movingTables = new HashSet<>();
    private KeyOrder order = new KeyOrder();
    private int changesSinceMove;

    TransactionScript(SqlStyle style, Utf8Buffer out, Runnable afterStatement) {
        this.plans =
                new Plans<>(table -> new SqlPlan(table, style.lacksColumns().test(table)));
        this.statements = new RowStatements(style);
        this.out = out;
        this.afterStatement = afterStatement;
    }

    void add(ChangeCursor change) {
        SqlPlan plan = plans.of(change.table());
        RowChange row = change.row();
        if (plan.movesKey(row)) {
            movingTables.add(plan);
            changesSinceMove = 0;
            order.add(text(plan, change), statements.keyMove(plan, change), row);
        } else if (!movingTables.isEmpty() && mayBeWithinUpdate(plan, row)) {
            order.add(text(plan, change));
        } else {
            flush();
            statements.append(plan, change, out);
            afterStatement.run();
        }
    }

    /** Call it at the end of each transaction. */
    void flush() {
        if (!movingTables.isEmpty()) {
            order.sendTo(this);
            order = new KeyOrder();
            movingTables.clear();
        }
    }

    @Override
    public void statement(String text) {
        out.append(text);
        afterStatement.run();
    }

    @Override
    public void ring(List<KeyMove> moves) {
        statements.appendTogether(moves, out);
        afterStatement.run();
    }

    private boolean mayBeWithinUpdate(SqlPlan plan, RowChange row) {
        return ++changesSinceMove <= MOST_CHANGES_BETWEEN_MOVES
                && (row.kind() == RowChange.Kind.UPDATE || !movingTables.contains(plan));
    }

    private String text(SqlPlan plan, ChangeCursor change) {
        held.truncate(0);
        statements.append(plan, change, held);
        return held.toString();
    }
}
