
// A chart on the page: its plot, what is marked on it, its legend and its readout.

const LABEL_PADDING_PX = 10;
const LINE_HEIGHT_PX = 18;
const LEAST_SPAN_PX = 3;
const SPANS_NAMED = 3;

function element(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

// The zoom and the cursor. They outlive every plot, and charts of the same time line share them.
class Viewport {
  charts = [];
  stop = null;

  constructor(x) {
    this.x = x;
    this.range = x.whole;
  }

  get zoomed() {
    return this.range[1] - this.range[0] < this.x.whole[1];
  }

  includes(stop) {
    return this.x.stops[stop] >= this.range[0] && this.x.stops[stop] <= this.range[1];
  }

  // The range keeps its span when it is pushed back inside the whole.
  zoomTo(middle, wantedSpan) {
    const end = this.x.whole[1];
    const span = Math.min(end, Math.max(this.x.leastSpan, wantedSpan));
    const min = clamp(middle - span / 2, 0, end - span);
    this.range = [min, min + span];
    this.stop = this.includes(this.stop) ? this.stop : null;
    this.charts.forEach(chart => chart.draw());
  }

  zoomBy(factor) {
    const [min, max] = this.range;
    this.zoomTo(this.x.stops[this.stop] ?? (min + max) / 2, (max - min) / factor);
  }

  reset() {
    this.zoomTo(0, Infinity);
  }

  pointAt(stop) {
    this.stop = stop;
    if (stop === null || this.includes(stop)) {
      this.charts.forEach(chart => chart.showCursor());
    } else {
      this.zoomBy(1);
    }
  }
}

class Chart {
  constructor(figure, spec, x, viewport) {
    Object.assign(this, { figure, spec, x, viewport });
    this.host = figure.querySelector(".plot");
    this.readout = figure.querySelector(".readout");
    this.resetButton = figure.querySelector(".reset");
    this.series = spec.series.map((one, s) => ({ ...one, column: x.columns[s], shown: true }));
    this.notes = new Map(spec.notes.map(note => [note.step, note]));
    this.series.forEach(one => this.addToLegend(figure.querySelector(".legend"), one));
    this.addSpansToLegend(figure.querySelector(".legend"));
    viewport.charts.push(this);
  }

  // A narrow span has no room for its label.
  addSpansToLegend(legend) {
    const labels = [...new Set(this.spec.notes.filter(note => note.span).map(note => note.span.label))];
    if (labels.length > 0) {
      const more = labels.length > SPANS_NAMED ? ` and ${labels.length - SPANS_NAMED} more` : "";
      element(element(legend, "li", "shaded"), "span", "", `a run of ${labels.slice(0, SPANS_NAMED).join(", ")}${more}`);
    }
  }

  addToLegend(legend, series) {
    const button = element(element(legend, "li", series.hue), "button", "", `${series.label} `);
    series.value = element(button, "b", "");
    button.ariaPressed = true;
    button.addEventListener("click", () => {
      button.ariaPressed = series.shown = !series.shown;
      this.draw();
    });
  }

  draw() {
    this.plot?.destroy();
    this.plot = drawPlot(this.host, this.spec.kind, this.x, this.series.filter(one => one.shown), this.viewport.range);
    this.drawSpans();
    this.drawMarks();
    this.cursor = element(this.plot.over, "div", "cursor-layer");
    this.selection = element(this.plot.over, "div", "selection");
    this.resetButton.disabled = !this.viewport.zoomed;
    this.showCursor();
  }

  get widthPx() {
    return this.host.clientWidth - Y_AXIS_PX - RIGHT_MARGIN_PX;
  }

  pixelOf(at) {
    const [min, max] = this.viewport.range;
    return this.widthPx * (at - min) / (max - min);
  }

  valueAt(pixel) {
    const [min, max] = this.viewport.range;
    return min + (max - min) * pixel / this.widthPx;
  }

  // The part of a span that is in view, as its left and its width.
  pixelsOf({ fromNanos, toNanos }) {
    const [left, right] = [fromNanos, toNanos].map(nanos => clamp(this.pixelOf(nanos / SECOND), 0, this.widthPx));
    return [left, right - left];
  }

  band(parent, className, [left, width]) {
    const band = element(parent, "div", className);
    Object.assign(band.style, { left: `${left}px`, width: `${width}px` });
    return band;
  }

  // One run can hold up the fires of several steps. It is drawn once, for the first.
  drawSpans() {
    let drawnUntil = -Infinity;
    for (const { span } of this.spec.notes.filter(note => note.span)) {
      const [left, width] = this.pixelsOf(span);
      if (width >= LEAST_SPAN_PX && left + width / 2 >= drawnUntil) {
        const upright = textWidth(span.label) + LABEL_PADDING_PX > width;
        const band = this.band(this.plot.under, upright ? "span upright" : "span", [left, width]);
        element(band, "span", "", width >= LINE_HEIGHT_PX ? span.label : "");
        drawnUntil = left + width;
      }
    }
  }

  // A label that would run into the next mark is left to the readout.
  drawMarks() {
    const marks = this.spec.marks.filter(mark => this.viewport.includes(mark.step));
    const pixels = [...marks.map(mark => this.pixelOf(this.x.stops[mark.step])), this.widthPx];
    marks.forEach((mark, i) => {
      const line = this.band(this.plot.over, "mark", [pixels[i], 0]);
      if (textWidth(mark.label) + LABEL_PADDING_PX <= pixels[i + 1] - pixels[i]) {
        element(line, "span", "", mark.label);
      }
    });
  }

  showCursor() {
    const { stop } = this.viewport;
    const format = this.spec.kind === "COUNTS_OVER_TIME" ? count : duration;
    this.series.forEach(({ value, column }) => value.textContent = column[stop] == null ? "" : format(column[stop]));
    this.readout.textContent = stop === null ? "" : [`${this.x.nameOfStop(stop)}.`, ...this.wordsFor(stop)].join(" ");
    this.cursor.replaceChildren();
    if (stop === null) {
      return;
    }
    const pixel = this.pixelOf(this.x.stops[stop]);
    const note = this.notes.get(stop);
    this.band(this.cursor, "cursor", [pixel, 0]);
    if (note?.span) {
      this.band(this.cursor, "span pointed", this.pixelsOf(note.span));
    }
    if (note) {
      const callout = element(this.cursor, "div", "callout", note.label);
      callout.style.maxWidth = `${this.widthPx}px`;
      const left = pixel + 8 + callout.offsetWidth <= this.widthPx ? pixel + 8 : pixel - 8 - callout.offsetWidth;
      callout.style.left = `${Math.max(0, left)}px`;
    }
  }

  wordsFor(stop) {
    const nanos = this.x.stops[stop] * SECOND;
    const note = this.notes.get(stop);
    const blank = !note && this.series.every(({ style, column }) => column[stop] == null || style === "BARS" || style === "STEPS");
    const span = blank && this.spec.notes.find(({ span }) => span && span.fromNanos <= nanos && nanos <= span.toNanos)?.span;
    const marks = this.spec.marks.filter(mark => mark.step === stop);
    return [note?.text, blank && this.spec.blank, span?.text, ...marks.map(mark => mark.text)].filter(Boolean);
  }

  get stopsInView() {
    return sequence(this.x.stops.length, stop => stop).filter(stop => this.viewport.includes(stop));
  }

  heightAt(stop) {
    return Math.max(0, ...this.series.filter(one => one.shown && one.style !== "BARS").map(one => one.column[stop] ?? 0));
  }

  highestOf(stops) {
    return stops.reduce((highest, stop) => this.heightAt(stop) > this.heightAt(highest) ? stop : highest, stops[0] ?? null);
  }

  // A peak or a mark is narrower than a pointer, so one within reach wins over the nearest stop.
  stopNear(pixel, reachPx) {
    const distance = stop => Math.abs(this.pixelOf(this.x.stops[stop]) - pixel);
    const [nearest = null, ...others] = this.stopsInView.sort((one, other) => distance(one) - distance(other));
    const inReach = [nearest, ...others.filter(stop => distance(stop) <= reachPx)];
    const peak = this.highestOf(inReach);
    const marked = inReach.find(stop => this.spec.marks.some(mark => mark.step === stop));
    return this.heightAt(peak) > 2 * this.heightAt(nearest) && this.notes.has(peak) ? peak : marked ?? nearest;
  }

  // The next stop that reads differently, or else the last in that direction.
  stopAfter(from, direction) {
    const reading = stop => JSON.stringify([this.series.map(one => one.column[stop]), this.wordsFor(stop)]);
    let stop = from;
    while (this.x.stops[stop + direction] !== undefined && reading(stop) === reading(from)) {
      stop += direction;
    }
    return stop;
  }
}

function setUpCharts() {
  const timeLines = new Map();
  return Array.from(document.querySelectorAll(".chart")).flatMap(figure => {
    const spec = JSON.parse(figure.dataset.chart);
    const overTime = spec.kind !== "PERCENTILES";
    const x = overTime ? timeAxis(spec) : percentileAxis(spec);
    const key = overTime ? `${spec.steps} of ${spec.stepNanos}` : figure;
    timeLines.set(key, timeLines.get(key) ?? new Viewport(x));
    const chart = new Chart(figure, spec, x, timeLines.get(key));
    listenToPointer(chart);
    listenToKeys(chart);
    return chart;
  });
}
