package io.redolent.decoder.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short, seeded run of the fuzzer's target. Anything thrown but a RedoException fails it. */
class MutatedRedoTest {
    @Test
    void damageGivesChangesOrAClearError(@TempDir Path directory) throws Exception {
        RedoFuzzer fuzzer = new RedoFuzzer(directory, 60);
        List<byte[]> seeds = fuzzer.seeds();
        for (byte[] seed : seeds) {
            assertThat(fuzzer.decodes(seed)).isTrue();
        }

        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int run = 0; run < Integer.getInteger("redolent.mutations", 3000); run++) {
            byte[] input = seeds.get(random.nextInt(seeds.size())).clone();
            for (int changes = random.nextInt(1, 12); changes > 0; changes--) {
                input[random.nextInt(input.length - 1)] ^= (byte) (random.nextBoolean() ? 1 << random.nextInt(8) : -1);
            }
            input[input.length - 1] |= (byte) (random.nextInt(8) << 1);
            refused += fuzzer.decodes(input) ? 0 : 1;
        }

        assertThat(refused).isGreaterThan(100);
    }
}
