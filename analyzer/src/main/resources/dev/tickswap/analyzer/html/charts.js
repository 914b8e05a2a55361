
// Draws the charts that Chart.java describes. drawCharts() may be called again after a change of size or theme.
const drawCharts = (() => {
  "use strict";

  const SECOND = 1e9;
  const UNITS = [["d", 86400 * SECOND, 2], ["h", 3600 * SECOND, 1], ["min", 60 * SECOND, 2], ["s", SECOND, 1], ["ms", 1e6, 1], ["us", 1e3, 1]];
  const TIME_STEPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200,
    21600, 43200, 86400, 604800, 2592000, 31536000];
  const COUNT_STEPS = Array.from({ length: 13 }, (_, power) => [1, 2, 5].map(digit => digit * 10 ** power)).flat();
  const LINE_WIDTH = 1.75;

  function duration(nanos) {
    const [name, size] = UNITS.find(([, size, from]) => nanos >= size * from) ?? ["ns", 1];
    return nanos === 0 ? "0" : `${Number((nanos / size).toPrecision(3))} ${name}`;
  }

  // Unlike a duration it is never rounded to three digits: neighbouring ticks must differ at any zoom.
  function moment(seconds) {
    const parts = [[Math.floor(seconds / 3600), "h"], [Math.floor(seconds / 60) % 60, "min"], [Number((seconds % 60).toFixed(3)), "s"]];
    return parts.filter(([amount]) => amount > 0).map(part => part.join(" ")).join(" ") || "0";
  }

  const count = value => value.toLocaleString("en-US");
  const percentile = nines => `p${Number((100 - 100 / 10 ** nines).toFixed(Math.max(1, Math.ceil(nines))))}`;

  // A canvas cannot read light-dark(), so an element resolves it.
  function color(name, opacity = 1) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    const [red, green, blue] = getComputedStyle(probe).color.match(/\d+/g);
    probe.remove();
    return `rgba(${red}, ${green}, ${blue}, ${opacity})`;
  }

  const axis = (format, settings) => ({
    stroke: color("muted"),
    font: "12px system-ui, sans-serif",
    grid: { stroke: color("line"), width: 1 },
    ticks: { show: false },
    values: (plot, ticks) => ticks.map(format),
    ...settings,
  });

  // The legend shows recorded values, which differ from the drawn ones when those are stacked or zero.
  const legendValue = (values, format) => (plot, drawn, series, index) => values[index] == null ? "" : format(values[index]);

  const series = (spec, values, format, settings) => ({
    label: spec.label,
    stroke: color(spec.hue),
    width: LINE_WIDTH,
    spanGaps: true,
    points: { show: spec.x.length < 2, size: 6, fill: color(spec.hue) },
    value: legendValue(values, format),
    ...settings,
  });

  function overTime(seconds) {
    return {
      scale: { time: false, range: (plot, min, max) => min < max ? [min, max] : [0, 2 * max || 1] },
      axis: axis(moment, { incrs: TIME_STEPS, space: 90, size: 26 }),
      series: { value: legendValue(seconds, at => `at ${moment(at)}`) },
    };
  }

  function overPercentiles(nines) {
    const end = Math.max(1, nines.at(-1) ?? 0);
    const ticks = [Math.log10(2), ...Array.from({ length: Math.floor(end) }, (_, i) => i + 1)];
    return {
      scale: { time: false, range: [0, end] },
      axis: axis(percentile, { splits: () => ticks.slice(end > 6 ? 1 : 0), size: 26 }),
      series: { value: legendValue(nines, percentile) },
    };
  }

  // Whole powers of ten. Zero has no place on it, and lies on its floor.
  function logDurations(specs, columns, settings) {
    const positive = columns.flat().filter(nanos => nanos > 0);
    const top = Math.ceil(Math.log10(Math.max(1e3, ...positive) * 1.05));
    // Room for every point of a line, but only for the tallest bars: the shortest would squeeze the lines flat.
    const shown = specs.flatMap(spec => spec.bars ? Math.max(...spec.y) / 2 : spec.y).filter(nanos => nanos > 0);
    const bottom = Math.min(top - 1, Math.floor(Math.log10(Math.min(10 ** top, ...shown) / 1.05)));
    const floor = 10 ** Math.max(0, bottom);
    const powers = Array.from({ length: top + 1 }, (_, power) => 10 ** power).filter(nanos => nanos >= floor);
    return {
      scale: { distr: 3, range: [floor, 10 ** top] },
      axis: axis(duration, { splits: () => powers, filter: (plot, ticks) => ticks, size: 60 }),
      drawn: columns.map(column => column.map(nanos => nanos == null ? null : Math.max(floor, nanos))),
      series: specs.map((spec, i) => series(spec, columns[i], duration, settings(spec))),
    };
  }

  function stackedCounts(specs, columns) {
    const drawn = [];
    columns.forEach(column => drawn.push(column.map((value, i) => value + (drawn.at(-1)?.[i] ?? 0))));
    return {
      scale: { range: (plot, min, max) => [0, Math.max(1, max * 1.08)] },
      axis: axis(value => value.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 2 }), { incrs: COUNT_STEPS, size: 52 }),
      drawn,
      series: specs.map((spec, i) => series(spec, columns[i], count, { width: 0, fill: color(spec.hue, 0.75), paths: uPlot.paths.stepped({ align: 1 }) })),
      bands: specs.slice(1).map((_, i) => ({ series: [i + 2, i + 1] })),
    };
  }

  function barsOrDottedLine(spec) {
    return spec.bars
      ? { width: 0, fill: color(spec.hue, 0.45), points: { show: false }, paths: uPlot.paths.bars({ size: [1, 14, 2] }) }
      : { width: 1.25, points: { show: true, size: 3, width: 0, fill: color(spec.hue) } };
  }

  function layOut({ kind, series: specs }) {
    const byPercentile = kind === "PERCENTILES";
    const place = byPercentile ? p => -Math.log10(1 - p / 100) : nanos => nanos / SECOND;
    const [xs, ...joined] = uPlot.join(specs.map(spec => [spec.x.map(place), spec.y]));
    const columns = joined.map(column => Array.from(column));
    const x = byPercentile ? overPercentiles(xs) : overTime(xs);
    const y = kind === "COUNTS_OVER_TIME"
      ? stackedCounts(specs, columns)
      : logDurations(specs, columns, byPercentile ? () => ({}) : barsOrDottedLine);
    return { xs, x, y, byPercentile };
  }

  function draw(element) {
    const chart = JSON.parse(element.dataset.chart);
    if (!chart.series.some(spec => spec.x.length > 0)) {
      element.textContent = "Nothing was recorded to draw.";
      return null;
    }
    const { xs, x, y, byPercentile } = layOut(chart);
    return new uPlot({
      width: element.clientWidth,
      height: chart.kind === "COUNTS_OVER_TIME" ? 190 : 250,
      padding: [10, 24, 0, 0],
      scales: { x: x.scale, y: y.scale },
      axes: [x.axis, y.axis],
      series: [x.series, ...y.series],
      bands: y.bands ?? [],
      legend: { markers: { width: 0, fill: (plot, i) => color(chart.series[i - 1].hue) } },
      cursor: byPercentile ? { y: false, drag: { x: false } } : { y: false, sync: { key: "time" } },
    }, [xs, ...y.drawn], element);
  }

  let plots = [];
  return () => {
    plots.forEach(plot => plot?.destroy());
    plots = Array.from(document.querySelectorAll(".chart"), draw);
  };
})();
