package dev.tickswap.analyzer.html;

import dev.tickswap.analyzer.table.Share;
import dev.tickswap.analyzer.table.Tone;
import java.util.List;

/** A part of a page's section. */
public sealed interface Block
        permits Block.Lead,
                Block.Notes,
                Block.Code,
                Block.Cards,
                Block.Tiles,
                Block.Terms,
                Block.Shares,
                Intervals,
                Grid,
                Chart {

    /** The answer, in large type. A small screen shows the {@code remedy}, if any, after the first paragraph. */
    record Lead(List<String> sentences, String remedy) implements Block {
        public Lead(List<String> sentences) {
            this(sentences, "");
        }
    }

    /** Small print, one paragraph each. */
    record Notes(List<String> lines) implements Block {}

    /** Lines to copy. */
    record Code(String caption, List<String> lines) implements Block {}

    record Cards(List<Card> cards) implements Block {
        /** One warning card for each sentence. */
        public static Cards ofWarnings(List<String> warnings) {
            return new Cards(warnings.stream()
                    .map(warning -> new Card(Tone.WARNING, "warning", "", "", warning, "", List.of(), List.of()))
                    .toList());
        }
    }

    /**
     * Something to notice. Anything but {@code badge} and {@code message} may be empty.
     *
     * @param stack a thread's frames, the top one first
     */
    record Card(
            Tone tone,
            String badge,
            String title,
            String subject,
            String message,
            String advice,
            List<Consequence> consequences,
            List<String> stack) {
        /** A deeper stack starts folded, so that it does not push the next card off the screen. */
        public static final int OPEN_FRAMES = 12;
    }

    record Consequence(String title, String message) {}

    /** Names, each with its explanation. */
    record Terms(String title, List<Term> terms) implements Block {}

    record Term(String name, Tone tone, String meaning) {}

    /** Headline figures in a row. */
    record Tiles(List<Tile> tiles) implements Block {}

    record Tile(String label, String value, String detail) {}

    /** Wholes drawn as bars split into their parts. */
    record Shares(String title, List<Whole> wholes) implements Block {}

    record Whole(String label, String detail, List<Share> shares) {}
}
