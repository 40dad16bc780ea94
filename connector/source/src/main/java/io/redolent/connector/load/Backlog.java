package io.redolent.connector.load;

import io.redolent.connector.offset.LoadPlace;
import io.redolent.connector.offset.LoadState;
import io.redolent.decoder.dictionary.Table;
import java.util.Comparator;
import java.util.List;

/** What a load state means for each table. */
final class Backlog {
    private final LoadPlace place;
    private final TableNames round;
    private final TableNames next;
    private final TableNames replaced;

    Backlog(String database, LoadState state) {
        place = state.place();
        round = new TableNames(database, state.round());
        next = new TableNames(database, state.next());
        replaced = new TableNames(database, state.replaced());
    }

    /** Those that this round has not finished, in its order. */
    List<Table> leftOf(List<Table> tables) {
        return tables.stream()
                .filter(this::isLeftInRound)
                .sorted(Comparator.comparing(Table::toString))
                .toList();
    }

    boolean awaitsLoad(Table table) {
        return isLeftInRound(table) || next.has(table);
    }

    boolean isUnderWay(Table table) {
        return place.hasBegun() && place.table().equals(table.toString());
    }

    boolean isReplaced(Table table) {
        return replaced.has(table);
    }

    /** Whether a truncate and a load are still to come, so that its changes need not be sent. */
    boolean leavesOut(Table table) {
        return isReplaced(table) && awaitsLoad(table) && !isUnderWay(table);
    }

    private boolean isLeftInRound(Table table) {
        return table.toString().compareTo(place.table()) >= 0 && round.has(table);
    }
}
