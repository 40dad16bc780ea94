package io.redolent.cli.sql;

import io.redolent.cli.sql.SqlPlan.Term;
import io.redolent.decoder.dictionary.SqlNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The parts of an update that gives a row another key. */
record KeyMove(SqlPlan plan, Map<Term, String> values, String condition) {
    /** One update of all these rows, since a unique constraint is checked only at the end of a statement. */
    static String together(List<KeyMove> moves) {
        SqlPlan plan = moves.get(0).plan;
        List<String> assignments = new ArrayList<>();
        for (Term term : plan.describedTerms()) {
            List<String> cases = moves.stream()
                    .filter(move -> move.values.containsKey(term))
                    .map(move -> "\n      when " + move.condition + " then " + move.values.get(term))
                    .toList();
            if (!cases.isEmpty()) {
                String name = SqlNames.quoted(term.name());
                String otherwise = cases.size() < moves.size() ? " else " + name : "";
                assignments.add(name + " = case" + String.join("", cases) + otherwise + " end");
            }
        }
        return "update " + plan.name + "\n  set\n    " + String.join(",\n    ", assignments) + "\n  where\n    "
                + moves.stream().map(move -> "(" + move.condition + ")").collect(Collectors.joining(" or\n    "));
    }
}
