package io.redolent.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.debezium.config.Field;
import io.redolent.connector.config.Settings;
import io.redolent.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.config.ConfigDef;
import org.junit.jupiter.api.Test;

/** To rewrite the page's tables, run this test with {@code -Dredolent.write=true}. */
class ConfigurationPageTest {
    private static final String MARKER = "<!-- ConfigurationPageTest writes what follows. -->\n";

    @Test
    void thePageListsEverySettingAsDefined() throws IOException {
        Path page = Checkout.root().resolve("docs/configuration.md");
        String text = Files.readString(page);
        String expected = text.substring(0, text.indexOf(MARKER)) + MARKER + tables();
        if (Boolean.getBoolean("redolent.write")) {
            Files.writeString(page, expected);
        }

        assertThat(page)
                .content()
                .as("run this test with -Dredolent.write=true")
                .isEqualTo(expected);
    }

    private static String tables() {
        ConfigDef definition = Settings.definition();
        StringBuilder text = new StringBuilder();
        for (String group : definition.groups()) {
            text.append("\n## ").append(group).append("\n\n| Setting | Default | Meaning |\n|---|---|---|\n");
            definition.configKeys().values().stream()
                    .filter(key -> key.group.equals(group))
                    .forEach(key -> text.append(row(Settings.fields().fieldWithName(key.name))));
        }
        return text.toString();
    }

    private static String row(Field field) {
        String byDefault = field.defaultValue() == null ? "" : "`" + field.defaultValueAsString() + "`";
        List<String> choices = Settings.choices(field);
        return "| `" + field.name() + "` | " + (field.isRequired() ? "required" : byDefault) + " | "
                + field.description() + (choices.size() < 2 ? "" : " One of `" + String.join("`, `", choices) + "`.")
                + " |\n";
    }
}
