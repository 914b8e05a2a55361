package dev.tickswap.analyzer.html;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.regex.Pattern;

/** One HTML file that works offline. Every string in it, at any depth, is plain text and is shown as such. */
public record Page(String title, String subtitle, List<Section> sections) {
    static final int MAX_BYTES = 3_000_000;

    private static final int MOST_ITEMS = 500;
    private static final Pattern NOT_ASCII = Pattern.compile("[^\\p{ASCII}]");

    /** A section without blocks is left out. */
    public Page {
        sections =
                sections.stream().filter(section -> !section.blocks().isEmpty()).toList();
    }

    /** A heading and what is under it. A section without a heading is left out of the page's menu. */
    public record Section(String heading, List<Block> blocks) {
        public Section(String heading, Block... blocks) {
            this(heading, List.of(blocks));
        }
    }

    /**
     * The document, in ASCII so that no locale can spoil it on its way through stdout. Long lists are cut short, and
     * say so, until it is under 3 MB.
     */
    public String html() {
        TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);
        int items = MOST_ITEMS;
        while (true) {
            StringOutput output = new StringOutput();
            templates.render("page.jte", new View(this, items), output);
            String html = output.toString();
            // Spelling out characters is slow, and only makes a page that is too long longer.
            if (html.length() < MAX_BYTES || items == 1) {
                html = NOT_ASCII
                        .matcher(html)
                        .replaceAll(match -> "&#" + match.group().codePointAt(0) + ";");
            }
            if (html.length() < MAX_BYTES || items == 1) {
                return html;
            }
            items = Math.max(1, items / Math.max(2, html.length() / MAX_BYTES));
        }
    }
}
