package dev.tickswap.agent;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses AGENT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.tickswap.agent");

    @ParameterizedTest
    @CsvSource({"jdk.jfr.., ..agent.jfr", "org.objectweb.asm.., ..agent.weave.."})
    void onePackageKnowsEachLibrary(String library, String user) {
        noClasses()
                .that()
                .resideOutsideOfPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(AGENT);
    }

    @Test
    void theEntryPointLoadsNoneOfTheRestIntoTheApplicationsLoader() {
        classes()
                .that(type(TickswapAgent.class).or(type(AgentLoader.class)))
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage("java..", "org.jspecify..")
                        .or(type(TickswapAgent.class))
                        .or(type(AgentLoader.class)))
                .check(AGENT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.tickswap.agent.(*)..").should().beFreeOfCycles().check(AGENT);
    }
}
