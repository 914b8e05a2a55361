package dev.tickswap.analyzer.html;

import java.util.List;

/** A part of a page's section. */
public sealed interface Block
        permits Block.Lead, Block.Notes, Block.Code, Block.Cards, Block.Tiles, Block.Shares, Intervals, Grid, Chart {

    /** The answer, in large type. */
    record Lead(List<String> sentences) implements Block {}

    /** Small print, one paragraph each. */
    record Notes(List<String> lines) implements Block {}

    /** A line to copy. */
    record Code(String text) implements Block {}

    record Cards(List<Card> cards) implements Block {
        /** One warning card for each sentence. */
        public static Cards ofWarnings(List<String> warnings) {
            return new Cards(warnings.stream()
                    .map(warning -> new Card(Tone.WARNING, "warning", "", "", warning, ""))
                    .toList());
        }
    }

    /** Something to notice. Any text but {@code badge} and {@code message} may be empty. */
    record Card(Tone tone, String badge, String title, String subject, String message, String advice) {}

    /** Headline figures in a row. */
    record Tiles(List<Tile> tiles) implements Block {}

    record Tile(String label, String value, String detail) {}

    /** Wholes drawn as bars split into their parts, with one legend. */
    record Shares(String title, List<Whole> wholes) implements Block {
        public List<Share.Kind> legend() {
            return wholes.stream()
                    .flatMap(whole -> whole.shares().stream())
                    .map(Share::kind)
                    .distinct()
                    .toList();
        }
    }

    record Whole(String label, String detail, List<Share> shares) {}
}
