package io.redolent.cli.sql;

import io.redolent.decoder.stream.Commit;
import io.redolent.decoder.value.Utf8Buffer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

/** The comment line above a transaction's statements. */
final class Headings {
    private final DateTimeFormatter format;
    private Instant time = Instant.MIN;
    private String timeText = "";

    Headings(ZoneId zone) {
        format = DateTimeFormatter.ISO_OFFSET_DATE_TIME.withZone(zone);
    }

    void append(Commit commit, Utf8Buffer out) {
        if (!commit.time().equals(time)) {
            time = commit.time();
            timeText = format.format(time);
        }
        String outcome = switch (commit.outcome()) {
            case COMMITTED -> "";
            case ROLLED_BACK -> ", rolled back";
            case OPEN -> ", still open";
        };
        outcome += commit.isWhole() ? "" : ", incomplete";
        String user = commit.userName() == null ? "" : ", user " + commit.userName();
        String client = commit.clientId() == null ? "" : ", client " + commit.clientId();
        SqlText.comment(
                "SCN " + commit.scn() + ", " + timeText + ", XID " + commit.xid() + outcome + user + client, out);
    }
}
