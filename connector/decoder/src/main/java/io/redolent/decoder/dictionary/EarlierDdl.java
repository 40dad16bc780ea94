package io.redolent.decoder.dictionary;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.row.RowChange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches a commit that the dictionary already holds for what it did to captured tables, since it changes nothing. */
final class EarlierDdl {
    private final Dictionary dictionary;
    private final Scn commitScn;
    private final List<Table> renewed = new ArrayList<>();

    EarlierDdl(Dictionary dictionary, Scn commitScn) {
        this.dictionary = dictionary;
        this.commitScn = commitScn;
    }

    void note(@Nullable CatalogLayout layout, RowChange change) {
        if (layout == null || layout.table() != CatalogTable.OBJ || change.kind() == RowChange.Kind.INSERT) {
            return;
        }
        CatalogRow old = layout.read(change.before(), CatalogRow.UNKNOWN, false);
        if (change.kind() == RowChange.Kind.DELETE) {
            requireNotLost(old);
            return;
        }
        CatalogRow now = layout.read(change.after(), CatalogRow.UNKNOWN, false);
        CatalogRow known = dictionary.catalog().object(old.id());
        if (known != null && !old.agreesWith(now, List.of(Field.NAME, Field.FLAGS))) {
            requireNotLost(known.updatedBy(old));
        }
        CapturedTable holder = dictionary.captured().ofObject(old.id());
        if (holder != null
                && holder.parts().rowObjects().contains(old.id())
                && !old.agreesWith(now, List.of(Field.DATAOBJ))) {
            renewed.add(holder.table());
        }
    }

    /** The tables whose rows got other segments. */
    List<Table> renewedTables() {
        return renewed;
    }

    /** What went before the dictionary was made is not in it, so its earlier changes were passed over. */
    private void requireNotLost(CatalogRow object) {
        if (dictionary.captured().hasLost(object)) {
            String what = object.isObjectOfType(Codes.TABLE)
                    ? "Table " + object.text() + " was dropped or renamed"
                    : "A partition of table " + object.text() + " was dropped, split or merged";
            throw new RedoException(what + " at SCN " + commitScn + ", before the dictionary of SCN "
                    + dictionary.validAt() + ", so its changes cannot be decoded. Use an older dictionary, start after"
                    + " the first SCN, or leave the table out.");
        }
    }
}
