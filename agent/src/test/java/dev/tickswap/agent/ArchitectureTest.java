package dev.tickswap.agent;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses AGENT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.tickswap.agent");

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
                                "java.util",
                                "java.util.function",
                                "org.jspecify..",
                                "")
                        .or(type(TimeUnit.class)))
                .check(AGENT);
    }
}
