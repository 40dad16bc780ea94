package io.redolent.decoder.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.SysTables;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DictionaryChoiceTest {
    private static final Scn FIRST_LOG = new Scn(100);

    @ParameterizedTest
    @CsvSource({",200", "150,200", "200,200", "399,300", "400,400", "999,400"})
    void takesTheLastExtractUpToTheStartOrElseTheFirst(Long start, long expected) {
        DictionaryChoice choice = new DictionaryChoice(null, start == null ? null : new Scn(start), FIRST_LOG);
        List.of(300L, 200L, 400L).forEach(scn -> choice.offer(extract(0, "", scn)));

        assertThat(choice.result().validAt()).isEqualTo(new Scn(expected));
    }

    @Test
    void passesOverAnExtractWhoseOpenTransactionsBeganBeforeTheLogs() {
        DictionaryChoice choice = new DictionaryChoice(null, null, FIRST_LOG);
        choice.offer(extract(0, "", 105));
        assertThat(choice.hasUsable()).isFalse();
        choice.offer(extract(0, "", 300));

        assertThat(choice.result().validAt()).isEqualTo(new Scn(300));
    }

    @Test
    void severalPdbsNeedAName() {
        assertThatThrownBy(() -> amongPdbs(null))
                .isInstanceOf(RedoException.class)
                .hasMessageContaining("SALES, STOCK")
                .hasMessageContaining("database.pdb.name");
        assertThat(amongPdbs("stock").containerId()).isEqualTo(4);
        assertThatThrownBy(() -> amongPdbs("SAELS"))
                .hasMessageContaining("no dictionary of PDB SAELS, only of CDB$ROOT, SALES, STOCK");
    }

    @Test
    void rootIsNoRivalToAPdb() {
        DictionaryChoice choice = new DictionaryChoice(null, null, FIRST_LOG);
        choice.offer(extract(1, "CDB$ROOT", 200));
        choice.offer(extract(3, "SALES", 300));

        assertThat(choice.result().containerName()).isEqualTo("SALES");
    }

    @Test
    void damagedExtractIsAnErrorOnlyIfThereIsNoOther() {
        DictionaryChoice choice = new DictionaryChoice(null, null, FIRST_LOG);
        choice.reject(new RedoException("damaged"));
        assertThatThrownBy(choice::result).hasMessage("damaged");

        choice.offer(extract(0, "", 200));
        assertThat(choice.result()).isNotNull();
    }

    private static Dictionary amongPdbs(String name) {
        DictionaryChoice choice = new DictionaryChoice(name, null, FIRST_LOG);
        choice.offer(extract(1, "CDB$ROOT", 200));
        choice.offer(extract(3, "SALES", 200));
        choice.offer(extract(4, "STOCK", 200));
        return choice.result();
    }

    private static Dictionary extract(int container, String name, long scn) {
        SysTables sys = new SysTables();
        sys.property("scn", scn);
        sys.property("restart-scn", scn - 10);
        sys.property("container-id", container);
        sys.property("container-name", name);
        return sys.snapshot();
    }
}
