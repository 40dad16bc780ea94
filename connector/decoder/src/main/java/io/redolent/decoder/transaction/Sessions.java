package io.redolent.decoder.transaction;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.SessionMarker;
import java.util.Arrays;

/** Remembers each session, because its later transactions may leave out the user's name. */
final class Sessions {
    private static final byte[] NONE = {};

    private final LongObjectHashMap<Session> byNumber = new LongObjectHashMap<>();

    Session of(ChangeVector marker, int thread) {
        long key = (long) thread << 32 | Integer.toUnsignedLong(SessionMarker.sessionNumber(marker));
        int serialNumber = SessionMarker.serialNumber(marker);
        Session known = byNumber.get(key);
        if (known == null || known.serialNumber() != serialNumber) {
            known = new Session(serialNumber, NONE, NONE);
        }
        int userField = SessionMarker.userField(marker);
        byte[] user = marker.length(userField) == 0 ? known.userName() : text(marker, userField, known.userName());
        byte[] clientId = text(marker, SessionMarker.clientIdField(marker), known.clientId());
        if (user != known.userName() || clientId != known.clientId()) {
            known = new Session(serialNumber, user, clientId);
            byNumber.put(key, known);
        }
        return known;
    }

    /** Gives back the known array when the field equals it, which is nearly always. */
    private static byte[] text(ChangeVector marker, int field, byte[] known) {
        int length = marker.length(field);
        if (length == 0) {
            return NONE;
        }
        int start = marker.offset(field, length);
        return Arrays.equals(marker.bytes(), start, start + length, known, 0, known.length)
                ? known
                : Arrays.copyOfRange(marker.bytes(), start, start + length);
    }
}
