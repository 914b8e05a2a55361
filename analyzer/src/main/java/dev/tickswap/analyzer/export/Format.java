package dev.tickswap.analyzer.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.tickswap.analyzer.text.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** How events are written. A row is one line, so that engines can split a file anywhere. */
public enum Format {
    CSV {
        @Override
        JsonGenerator open(OutputStream out) throws IOException {
            CsvSchema.Builder schema = CsvSchema.builder().setUseHeader(true);
            for (Column column : Column.values()) {
                schema.addColumn(column.key().getValue());
            }
            JsonGenerator rows = new CsvFactory().createGenerator(new OutputStreamWriter(out, StandardCharsets.UTF_8));
            rows.setSchema(schema.build());
            return rows;
        }

        @Override
        String cell(String text) {
            return FORMULA_START.matcher(Terminal.safe(text)).replaceAll("$0'");
        }

        @Override
        void endRow(JsonGenerator rows) throws IOException {
            rows.writeEndObject();
        }
    },

    JSONL,

    /** No rows, but one JSON document: see {@link TraceEvents}. */
    TRACE;

    /**
     * Where a spreadsheet would begin a formula. In many locales it starts a new cell at a semicolon, quoted or not,
     * and some take the full-width signs for the plain ones.
     */
    private static final Pattern FORMULA_START =
            Pattern.compile("(?:^|;)(?=[\\p{Z}\"]*+[-=+@\\uff0d\\uff1d\\uff0b\\uff20])");

    /** A generator that takes one object for each row. Closing it closes {@code out}. */
    JsonGenerator open(OutputStream out) throws IOException {
        JsonFactory json = new JsonFactoryBuilder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .rootValueSeparator("")
                .build();
        return json.createGenerator(out);
    }

    /** What to write for text from a recording. */
    String cell(String text) {
        return text;
    }

    void endRow(JsonGenerator rows) throws IOException {
        rows.writeEndObject();
        rows.writeRaw('\n');
    }
}
