package dev.tickswap.analyzer.text;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Text on its way to a terminal. */
public final class Terminal {
    /** The width that prose is wrapped to, unless the terminal is narrower. */
    public static final int WIDTH = 110;

    /** Nothing is laid out for less. */
    private static final int NARROWEST = 40;

    /** Controls start escape sequences and break lines; format characters reorder or hide what follows. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    /** One process runs one command, and all its text goes to one place. */
    private static volatile int columns = Integer.MAX_VALUE;

    private Terminal() {}

    /** Sets the width of the terminal that text is laid out for; empty for a pipe or a file. */
    public static void setColumns(OptionalInt width) {
        columns = Math.max(NARROWEST, width.orElse(Integer.MAX_VALUE));
    }

    /** The most that a table may take. */
    public static int columns() {
        return columns;
    }

    /** The most that a line of prose may take. */
    public static int width() {
        return Math.min(WIDTH, columns);
    }

    /** The text with every character that a terminal would obey spelled out as a Java escape. */
    public static String safe(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(match -> "\\\\u%04x".formatted(match.group().codePointAt(0)));
    }

    /** Safe text wrapped at spaces, and ended by a newline. */
    public static String paragraph(String text) {
        return paragraph("", text);
    }

    /** The same after {@code lead} on the first line and as many spaces on the others. */
    public static String paragraph(String lead, String text) {
        return hanging(lead, " ".repeat(lead.length()), text);
    }

    /** A paragraph for each. */
    public static String paragraphs(String lead, List<String> texts) {
        return texts.stream().map(text -> paragraph(lead, text)).collect(Collectors.joining());
    }

    /** Those that are not empty, with a blank line between them. */
    public static String blocks(String... blocks) {
        return Stream.of(blocks).filter(block -> !block.isEmpty()).collect(Collectors.joining("\n"));
    }

    /** The line that ends a report's list of {@code size} entries if it shows only the {@code top}; else empty. */
    public static String more(String lead, int size, int top, String noun) {
        return size <= top
                ? ""
                : paragraph(
                        lead, "... and " + Units.count(size - top, "more " + noun) + "; --top " + size + " shows all");
    }

    /** A paragraph with {@code indent} on the other lines. */
    public static String hanging(String lead, String indent, String text) {
        StringBuilder out = new StringBuilder(lead);
        int column = lead.length();
        boolean first = true;
        for (String word : words(safe(text), Math.max(1, columns - Math.max(lead.length(), indent.length())))) {
            if (!first) {
                boolean fits = column + 1 + word.length() <= width();
                out.append(fits ? " " : "\n" + indent);
                column = fits ? column + 1 : indent.length();
            }
            out.append(word);
            column += word.length();
            first = false;
        }
        return out.append('\n').toString();
    }

    /** A word that is longer than a whole line comes in pieces. */
    private static List<String> words(String text, int longest) {
        List<String> words = new ArrayList<>();
        for (String word : text.split(" ", -1)) {
            String rest = word;
            while (rest.codePointCount(0, rest.length()) > longest) {
                int cut = rest.offsetByCodePoints(0, longest);
                words.add(rest.substring(0, cut));
                rest = rest.substring(cut);
            }
            words.add(rest);
        }
        return words;
    }
}
