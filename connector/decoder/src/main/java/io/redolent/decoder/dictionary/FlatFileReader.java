package io.redolent.decoder.dictionary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the file of {@code DBMS_LOGMNR_D.BUILD(STORE_IN_FLAT_FILE)}. The file holds password hashes, so no message
 * quotes it.
 *
 * <pre>
 * CREATE_TABLE USER$_TABLE (USER# NUMBER(22), NAME VARCHAR2(30), ..., CTIME DATE);
 * INSERT_INTO USER$_TABLE VALUES (0,'SYS',,to_date('01/31/2025 10:00:00', 'MM/DD/YYYY HH24:MI:SS'));
 * </pre>
 */
final class FlatFileReader {
    static final String CREATE = "CREATE_TABLE";
    private static final int MAX_STATEMENT = 1 << 20;
    private static final Pattern HEAD =
            Pattern.compile("(CREATE_TABLE|INSERT_INTO)\\s++(\\S+?)_TABLE\\s*+(?:VALUES\\s*+)?\\(");

    private final Map<String, List<String>> columns = new HashMap<>();
    private final LogMinerRows rows = new LogMinerRows();
    private final StringBuilder statement = new StringBuilder();
    private boolean quoted;
    private int lineNumber;

    private FlatFileReader() {}

    static Dictionary read(InputStream file) throws IOException {
        FlatFileReader reader = new FlatFileReader();
        BufferedReader lines = new BufferedReader(new InputStreamReader(file, ISO_8859_1));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            reader.add(line);
        }
        if (!reader.statement.isEmpty()) {
            throw new RedoException("it is cut short in line " + reader.lineNumber);
        }
        return reader.rows.finish(new Scn(0), reader.rows.statedContainer());
    }

    private void add(String line) {
        lineNumber++;
        if (HEAD.matcher(line).lookingAt()) {
            // A statement that a stray quote has left open must not swallow the next.
            endStatement();
        } else if (statement.isEmpty()) {
            return;
        }
        statement.append(line);
        for (int i = 0; i < line.length(); i++) {
            quoted ^= line.charAt(i) == '\'';
        }
        if (statement.length() > MAX_STATEMENT) {
            throw malformed("is too long");
        }
        if (!quoted && line.stripTrailing().endsWith(";")) {
            endStatement();
        }
    }

    private void endStatement() {
        String text = statement.toString().stripTrailing();
        statement.setLength(0);
        quoted = false;
        Matcher head = HEAD.matcher(text);
        if (!head.lookingAt() || !LogMinerRows.wants(head.group(2))) {
            return;
        }
        int end = text.lastIndexOf(')');
        if (!text.endsWith(";") || end < head.end()) {
            throw malformed("does not end with );");
        }
        List<String> items = split(text.substring(head.end(), end));
        if (head.group(1).equals(CREATE)) {
            columns.put(
                    head.group(2),
                    items.stream().map(item -> item.split("\\s", 2)[0]).toList());
        } else {
            insert(head.group(2), items);
        }
    }

    private void insert(String table, List<String> values) {
        List<String> names = columns.getOrDefault(table, List.of());
        int property = names.indexOf(Field.PROPERTY.columnName());
        if (table.equals("TAB$") && values.size() == names.size() + 1 && property >= 0) {
            // TAB$ rows have one more value after PROPERTY, presumably its upper half. Nothing here depends on it.
            values.remove(property + 1);
        }
        if (values.size() != names.size()) {
            throw malformed("has " + values.size() + " values for " + names.size() + " columns");
        }
        Map<String, String> row = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            row.put(names.get(i), unquote(values.get(i)));
        }
        rows.add(table, row);
    }

    /** At the commas outside quotes and brackets. */
    private static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        boolean inQuotes = false;
        int depth = 0;
        int start = 0;
        for (int at = 0; at < list.length(); at++) {
            char c = list.charAt(at);
            inQuotes ^= c == '\'';
            if (!inQuotes && (c == '(' || c == ')')) {
                depth += c == '(' ? 1 : -1;
            } else if (!inQuotes && depth == 0 && c == ',') {
                items.add(list.substring(start, at).strip());
                start = at + 1;
            }
        }
        items.add(list.substring(start).strip());
        return items;
    }

    private static String unquote(String value) {
        boolean isString = value.length() > 1 && value.startsWith("'") && value.endsWith("'");
        return isString ? value.substring(1, value.length() - 1).replace("''", "'") : value;
    }

    private RedoException malformed(String fault) {
        return new RedoException("the statement at line " + lineNumber + " " + fault);
    }
}
