package dev.tickswap.analyzer.ab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArmOptionsTest {
    @Test
    void everyArmGetsALabelAndAFolderOfItsOwn() {
        assertThat(ArmOptions.parse(List.of("engine=jdk", "engine=jdk", " Engine = Wheel,slots=64/64")))
                .extracting(ArmOptions::label, ArmOptions::folderName)
                .containsExactly(
                        tuple("engine=jdk", "jdk"),
                        tuple("engine=jdk #2", "jdk-2"),
                        tuple("Engine = Wheel,slots=64/64", "wheel-slots-64-64"));
    }

    @ParameterizedTest
    @CsvSource({
        "engine=whel, unknown engine",
        "record=a.jfr, leave out record",
        "help, end the JVM",
        "'', give agent options",
        "',', give agent options"
    })
    void wrongArmIsNamed(String options, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ArmOptions.parse(List.of("engine=jdk", options)))
                .withMessageContainingAll("--arm \"" + options + "\"", cause);
    }
}
