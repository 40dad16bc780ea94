package io.redolent.cli.stats;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the greatest few of what it is given. */
final class Ranking<T> {
    private final int size;
    private final Comparator<T> order;
    private final PriorityQueue<T> greatest;

    Ranking(int size, Comparator<T> order) {
        this.size = size;
        this.order = order;
        this.greatest = new PriorityQueue<>(order);
    }

    void add(T item) {
        if (greatest.size() == size && order.compare(item, greatest.element()) <= 0) {
            return;
        }
        greatest.add(item);
        if (greatest.size() > size) {
            greatest.remove();
        }
    }

    List<T> greatestFirst() {
        return greatest.stream().sorted(order.reversed()).toList();
    }
}
