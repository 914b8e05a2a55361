package dev.tickswap.core;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.tickswap.core");

    @Test
    void enginesHaveNoThreadsLocksOrJfr() {
        classes()
                .that()
                .resideInAPackage("..engine..")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                                "..engine..",
                                "java.lang",
                                "java.lang.invoke",
                                "java.lang.ref",
                                "java.util",
                                "java.util.function",
                                "org.jspecify..",
                                "")
                        .or(type(TimeUnit.class)))
                .check(CORE);
    }

    @Test
    void coreHasNoJfrWeavingOrThreads() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage("jdk.jfr..", "java.lang.instrument..")
                        .or(type(Thread.class)))
                .check(CORE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.tickswap.core.(*)..").should().beFreeOfCycles().check(CORE);
    }
}
