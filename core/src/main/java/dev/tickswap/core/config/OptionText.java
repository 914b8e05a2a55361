package dev.tickswap.core.config;

import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;

/** Between {@code KEY=VALUE,KEY=VALUE} and its values, which are not checked here. */
final class OptionText {
    private OptionText() {}

    static Map<Option, String> split(String text) {
        Map<Option, String> values = new EnumMap<>(Option.class);
        Option previous = null;
        boolean literalComma = false;
        for (String piece : text.split(",", -1)) {
            if (literalComma && previous != null) {
                values.put(previous, values.get(previous) + "," + piece);
                literalComma = false;
            } else if (piece.isBlank()) {
                // Two commas in a row are one comma of a path, and nothing anywhere else.
                literalComma = piece.isEmpty() && previous != null && previous.type.kind() == ValueType.Kind.PATH;
            } else {
                String[] keyAndValue = piece.split("=", 2);
                previous = OptionNames.named(Values.trimmed(keyAndValue[0]), keyAndValue.length == 1);
                values.put(previous, keyAndValue.length == 2 ? keyAndValue[1] : "");
            }
        }
        for (Map.Entry<Option, String> entry : values.entrySet()) {
            SeparatorCheck.check(entry.getKey().toString(), entry.getValue(), false);
            entry.setValue(Values.trimmed(entry.getValue()));
        }
        return values;
    }

    static String join(Map<Option, String> values) {
        StringJoiner text = new StringJoiner(",");
        for (Map.Entry<Option, String> entry : values.entrySet()) {
            String value = entry.getValue();
            String quote = SeparatorCheck.find(entry.getKey().toString(), value, false) == null ? "" : "'";
            text.add(entry.getKey() + (value.isEmpty() ? "" : "=" + quote + value.replace(",", ",,") + quote));
        }
        return text.toString();
    }
}
