package io.redolent.connector.load;

import io.redolent.connector.config.ConnectorSettings;
import io.redolent.connector.jdbc.Session;
import io.redolent.connector.offset.LoadState;
import io.redolent.decoder.Scn;
import io.redolent.decoder.log.LogHeader;
import io.redolent.decoder.log.RedoLogs;
import java.util.List;

/** How a first start with {@code snapshot.mode=initial} begins. */
public final class InitialLoad {
    private InitialLoad() {}

    /** The current SCN; with archived logs alone, the last one that they hold, so as not to wait for a log switch. */
    public static Scn chooseScn(Session session, RedoLogs logs) {
        long current = session.currentScn();
        long reached = logs.headers().stream()
                .map(LogHeader::nextScn)
                .mapToLong(next -> next == null ? current : next.value() - 1)
                .max()
                .orElse(current);
        return new Scn(Math.min(current, reached));
    }

    public static LoadState state(ConnectorSettings settings, Scn scn) {
        List<String> chosen = settings.getDataCollectionsToBeSnapshotted();
        return LoadState.initial(chosen.isEmpty() ? ".*" : TableNames.anyOf(chosen), scn.value());
    }
}
