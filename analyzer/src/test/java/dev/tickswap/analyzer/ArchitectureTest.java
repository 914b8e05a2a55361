package dev.tickswap.analyzer;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses ANALYZER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.tickswap.analyzer");

    /** Each may use those before it. */
    private static final List<String> LAYERS = List.of("text", "recording", "analysis", "findings", "render", "cli");

    private static String[] packages(List<String> names) {
        return names.stream()
                .map(name -> "dev.tickswap.analyzer." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void dataFlowsOneWay() {
        for (int upper = 1; upper < LAYERS.size(); upper++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(0, upper)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(List.of(LAYERS.get(upper))))
                    .check(ANALYZER);
        }
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.tickswap.analyzer.(*)..")
                .should()
                .beFreeOfCycles()
                .check(ANALYZER);
    }

    @Test
    void figuresAndFindingsKnowNeitherJfrNorFormats() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(List.of("analysis", "findings")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jdk.jfr..", "com.fasterxml..", "gg.jte..", "java.nio.file..")
                .check(ANALYZER);
    }

    @Test
    void onlyCommandsParseArgumentsAndPrint() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(List.of("cli")))
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .orShould()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(ANALYZER);
    }

    @Test
    void nothingOfTheAgentIsUsed() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.tickswap.agent..")
                .check(ANALYZER);
    }
}
