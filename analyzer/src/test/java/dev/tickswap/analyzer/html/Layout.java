package dev.tickswap.analyzer.html;

import java.util.ArrayList;
import java.util.List;

/** What the browser made of a page, where a reader would find fault with it. */
public final class Layout {
    private Layout() {}

    /** Whatever is cut off, broken inside a word, or written over something else. */
    public static List<String> faults(Browser browser) {
        var faults = new ArrayList<String>();
        for (String check : List.of(CUT_OFF, BROKEN_WORDS, COLLIDING_LABELS)) {
            browser.eval(check).forEach(fault -> faults.add(fault.asText()));
        }
        return faults;
    }

    /** The labels that each chart writes along its x axis. */
    public static List<String> xAxes(Browser browser) {
        var axes = new ArrayList<String>();
        browser.eval(
                        LABELS
                                + ".then(charts => charts.map(all => all.filter(one => one.centred).map(one => one.text).join(', ')))")
                .forEach(axis -> axes.add(axis.asText()));
        return axes;
    }

    private static final String CUT_OFF = """
            Array.from(document.querySelectorAll('html, nav, .panel, .scroll, .card, .tiles, td, .intervals span:not(.track)'))
              .filter(element => element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1)
              .map(element => 'cut off: ' + element.innerText.slice(0, 80))""";

    /** A run of letters, or a number, whose parts lie on different lines. */
    private static final String BROKEN_WORDS = """
            (() => {
              const broken = [];
              const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
              while (walker.nextNode()) {
                for (const word of walker.currentNode.data.matchAll(/[A-Za-z]+|\\d+([.,]\\d+)*/g)) {
                  const range = new Range();
                  range.setStart(walker.currentNode, word.index);
                  range.setEnd(walker.currentNode, word.index + word[0].length);
                  if (new Set(Array.from(range.getClientRects(), box => box.top)).size > 1) {
                    broken.push('broken: ' + word[0]);
                  }
                }
              }
              return broken;
            })()""";

    /** Text on a canvas can be seen only as it is written, so this has the charts drawn again, by changing the theme. */
    private static final String LABELS = """
            (async () => {
              const written = [];
              const context = CanvasRenderingContext2D.prototype;
              const fillText = context.fillText;
              context.fillText = function (text, x, y) {
                const box = this.measureText(text);
                written.push({canvas: this.canvas, text, centred: this.textAlign === 'center',
                  left: x - box.actualBoundingBoxLeft, right: x + box.actualBoundingBoxRight,
                  top: y - box.actualBoundingBoxAscent, bottom: y + box.actualBoundingBoxDescent});
                fillText.call(this, text, x, y);
              };
              for (let change = 0; change < 2; change++) {
                document.getElementById('theme').click();
                await new Promise(requestAnimationFrame);
              }
              context.fillText = fillText;
              return Array.from(document.querySelectorAll('canvas'), canvas => written.filter(one => one.canvas === canvas));
            })()""";

    private static final String COLLIDING_LABELS = LABELS + """
            .then(charts => charts.flatMap(all => all.length === 0 ? ['a chart has no labels'] : all.flatMap((one, i) => [
              ...(one.left < 0 || one.right > one.canvas.width ? ['label cut off: ' + one.text] : []),
              ...all.slice(i + 1)
                .filter(other => one.left < other.right + 2 && other.left < one.right + 2 && one.top < other.bottom && other.top < one.bottom)
                .map(other => 'labels collide: ' + one.text + ', ' + other.text)])))""";
}
