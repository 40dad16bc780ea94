package io.redolent.decoder;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StagesTest {
    private static final String ROOT = "io.redolent.decoder";
    private static final List<String> STAGES = Stream.of(
                    "", ".log", ".vector", ".transaction", ".row", ".value", ".dictionary", ".stream")
            .map(stage -> ROOT + stage)
            .toList();
    private static final JavaClasses DECODER = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(ROOT);

    @Test
    void aStageKnowsOnlyThoseBeforeIt() {
        for (int i = 0; i < STAGES.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(STAGES.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(STAGES.subList(i + 1, STAGES.size()).toArray(String[]::new))
                    .check(DECODER);
        }
    }

    @Test
    void everyClassBelongsToAStage() {
        noClasses()
                .should()
                .resideOutsideOfPackages(STAGES.toArray(String[]::new))
                .check(DECODER);
    }

    @Test
    void theDecoderKnowsNothingOfItsConsumersOrTheSimulator() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "io.debezium..", "io.redolent.simulator..")
                .check(DECODER);
    }
}
