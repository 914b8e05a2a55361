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
    @CsvSource({"jdk.jfr.., ..agent.[jfr|lasting.event]", "org.objectweb.asm.., ..agent.weave.."})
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
                .that(resideInAnyPackage("dev.tickswap.agent"))
                .should()
                .onlyDependOnClassesThat(
                        resideInAnyPackage("java..", "org.jspecify..").or(resideInAnyPackage("dev.tickswap.agent")))
                .check(AGENT);
    }

    /** A value of ours in either would keep the agent's loader after a detach. The three others hold only the JDK's types. */
    @Test
    void valuesOnThreadsAndClassesAreInCells() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(PerThread|PerClass|LibraryField|LibraryMethod|Fingerprint)(\\$\\d)?")
                .should()
                .dependOnClassesThat(type(ThreadLocal.class).or(type(ClassValue.class)))
                .check(AGENT);
    }

    @Test
    void whatOutlivesADetachNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("..lasting..")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage("java..", "jdk.jfr", "org.jspecify..", "..lasting.."))
                .check(AGENT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.tickswap.agent.(*)..").should().beFreeOfCycles().check(AGENT);
    }
}
