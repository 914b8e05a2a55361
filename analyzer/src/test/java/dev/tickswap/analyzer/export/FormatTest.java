package dev.tickswap.analyzer.export;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =1+1          | '=1+1
            +1            | '+1
            -1            | '-1
            @SUM(A1)      | '@SUM(A1)
            `  =1+1`      | `'  =1+1`
            "=1+1"        | '"=1+1"
            \uff1d1+1     | '\uff1d1+1
            pool;=1+1     | pool;'=1+1
            pool-1        | pool-1
            engine=wheel  | engine=wheel
            """)
    void csvTextCannotStartAFormula(String text, String cell) {
        assertThat(Format.CSV.cell(text)).isEqualTo(cell);
    }

    @Test
    void csvTextStaysOnItsLineAndInItsCell() {
        assertThat(Format.CSV.cell("\t=1\r\n=2")).isEqualTo("\\u0009=1\\u000d\\u000a=2");
    }
}
