package io.redolent.simulator;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A committed change, as a line of {@code expected.jsonl} has it. Values are exact text or null, and a column whose
 * value redo does not tell is absent.
 *
 * @param op c, u, d or t
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Change(
        @JsonProperty("commit_scn") long commitScn,
        String xid,
        String op,
        String owner,
        String table,
        Map<String, @Nullable String> key,
        @Nullable Map<String, @Nullable String> before,
        @Nullable Map<String, @Nullable String> after) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static Change fromJson(String line) {
        try {
            return JSON.readValue(line, Change.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("Not a change: " + line, e);
        }
    }

    public String toJson() {
        return JSON.valueToTree(this).toString();
    }
}
