package dev.tickswap.analyzer.text;

import java.util.regex.Pattern;

/** Text on its way to a terminal. */
public final class Terminal {
    /** The width that prose is wrapped to. */
    public static final int WIDTH = 110;

    /** Controls start escape sequences and break lines; format characters reorder or hide what follows. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Terminal() {}

    /** The text with every character that a terminal would obey spelled out as a Java escape. */
    public static String safe(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(match -> "\\\\u%04x".formatted(match.group().codePointAt(0)));
    }

    /** Safe text wrapped at spaces, after {@code lead} on the first line and as many spaces on the others. */
    public static String paragraph(String lead, String text) {
        StringBuilder out = new StringBuilder(lead);
        int column = lead.length();
        for (String word : safe(text).split(" ", -1)) {
            if (column > lead.length()) {
                boolean fits = column + 1 + word.length() <= WIDTH;
                out.append(fits ? " " : "\n" + " ".repeat(lead.length()));
                column = fits ? column + 1 : lead.length();
            }
            out.append(word);
            column += word.length();
        }
        return out.append('\n').toString();
    }
}
