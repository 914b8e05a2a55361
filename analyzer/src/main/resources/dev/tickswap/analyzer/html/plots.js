
// Draws a chart with uPlot. A plot is only a picture: it holds no state, and any change draws a new one.

const Y_AXIS_PX = 58;
const RIGHT_MARGIN_PX = 14;
const GREATEST_DOT_PX = 7;
const LEAST_DOT_PX = 3;

// A canvas cannot read light-dark(), so an element resolves it.
function color(name, opacity = 1) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const [red, green, blue] = getComputedStyle(probe).color.match(/\d+/g);
  probe.remove();
  return `rgba(${red}, ${green}, ${blue}, ${opacity})`;
}

// uPlot's settings for each Chart.Style. The rank is a series' place among those of its style, from 0 to 1.
const STYLES = {
  LINE: ({ hue, x }) => ({ width: 1.75, points: { show: x.length < 2, size: 6, fill: color(hue) } }),
  DOTS: ({ hue }, rank) => ({
    paths: () => null,
    points: { show: true, size: GREATEST_DOT_PX - rank * (GREATEST_DOT_PX - LEAST_DOT_PX), width: 0, fill: color(hue) },
  }),
  BARS: ({ hue }) => ({ width: 0, fill: color(hue, 0.45), paths: uPlot.paths.bars({ size: [1, 14, 2] }) }),
  AREA: ({ hue }) => ({ width: 0, fill: color(hue, 0.75), paths: uPlot.paths.stepped({ align: 1 }) }),
  STEPS: () => ({ width: 1.5, dash: [5, 3], paths: uPlot.paths.stepped({ align: 1 }) }),
};

function rankOf(one, series) {
  const alike = series.filter(other => other.style === one.style);
  return alike.indexOf(one) / Math.max(1, alike.length - 1);
}

// How high each series is drawn: an area lies on the areas before it.
function heightsOf(series) {
  let below = [];
  return series.map(({ style, column }) => {
    if (style !== "AREA") {
      return column;
    }
    below = column.map((value, i) => value == null ? null : value + (below[i] ?? 0));
    return below;
  });
}

function drawPlot(host, kind, x, series, range) {
  const counts = kind === "COUNTS_OVER_TIME";
  const heights = heightsOf(series);
  const inView = heights.flatMap((column, s) => {
    const values = column.filter((value, i) => value != null && x.stops[i] >= range[0] && x.stops[i] <= range[1]);
    // Room for every point, but only for the tallest bar: the shortest would squeeze the points flat.
    return series[s].style === "BARS" ? [Math.max(0, ...values), Math.max(0, ...values) / 2] : values;
  });
  const y = counts ? countAxis(inView) : durationAxis(inView);
  const drawn = heights.map(column => column.map(value => value == null ? null : y.place(value)));
  const areas = series.flatMap(({ style }, s) => style === "AREA" ? [s + 1] : []);

  const widthPx = host.clientWidth - Y_AXIS_PX - RIGHT_MARGIN_PX;
  const roomAfter = tick => widthPx * (range[1] - tick) / (range[1] - range[0]) + RIGHT_MARGIN_PX;
  const ticks = x.ticks(range, widthPx).filter(tick => textWidth(x.label(tick)) / 2 <= roomAfter(tick));
  const axis = (label, settings) => ({
    stroke: color("muted"),
    font: AXIS_FONT,
    grid: { stroke: color("line"), width: 1 },
    ticks: { show: false },
    values: (plot, all) => all.map(label),
    ...settings,
  });

  // A count holds from one edge of its step to the next, so the last one needs a closing point.
  const data = counts ? [x.edges, ...drawn.map(column => [...column, column.at(-1)])] : [x.stops, ...drawn];
  return new uPlot({
    width: host.clientWidth,
    height: host.clientHeight,
    padding: [10, RIGHT_MARGIN_PX, 0, 0],
    scales: { x: { time: false, range: () => range }, y: y.scale },
    axes: [axis(x.label, { splits: () => ticks, space: 1, size: 26 }), axis(y.label, { size: Y_AXIS_PX, ...y.settings })],
    series: [{}, ...series.map(one => ({
      stroke: color(one.hue),
      points: { show: false },
      ...STYLES[one.style](one, rankOf(one, series)),
    }))],
    bands: areas.slice(1).map((upper, i) => ({ series: [upper, areas[i]] })),
    legend: { show: false },
    cursor: { show: false },
    select: { show: false },
  }, data, host);
}
