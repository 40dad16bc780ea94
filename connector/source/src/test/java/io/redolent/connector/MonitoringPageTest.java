package io.redolent.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.testing.Checkout;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MonitoringPageTest {
    @Test
    void namesEachOfOurMetricsAndNoneThatIsMissing() throws IOException {
        String page = Files.readString(Checkout.root().resolve("docs/operations.md"));
        int start = page.indexOf("## Monitoring");
        List<String> documented = Pattern.compile("`([A-Z][a-z]\\w+)`")
                .matcher(page.substring(start, page.indexOf("\n## ", start)))
                .results()
                .map(name -> name.group(1))
                .toList();

        assertThat(documented)
                .containsAll(attributes(StreamingMetricsMXBean.class.getDeclaredMethods()))
                .isSubsetOf(attributes(StreamingMetricsMXBean.class.getMethods()));
    }

    private static List<String> attributes(Method[] getters) {
        return Arrays.stream(getters)
                .map(getter -> getter.getName().replaceFirst("^(get|is)", ""))
                .toList();
    }
}
