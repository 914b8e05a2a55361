
// The axes of the charts that Chart.java describes: their ranges, their ticks, and the words for their values.

const SECOND = 1e9;
const UNITS = [["d", 86400 * SECOND, 2], ["h", 3600 * SECOND, 1], ["min", 60 * SECOND, 2], ["s", SECOND, 1], ["ms", 1e6, 1], ["us", 1e3, 1]];
const TICK_SECONDS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200,
  21600, 43200, 86400, 604800, 2592000, 31536000];
const TICK_COUNTS = Array.from({ length: 19 }, (_, power) => [1, 2, 5].map(digit => digit * 10 ** power)).flat();
const AXIS_FONT = "12px system-ui, sans-serif";
const LABEL_GAP_PX = 16;
const MOST_Y_LABELS = 8;

const sequence = (length, item) => Array.from({ length: Math.max(0, length) }, (_, i) => item(i));
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const count = value => value.toLocaleString("en-US");

function duration(nanos) {
  const [name, size] = UNITS.find(([, size, from]) => nanos >= size * from) ?? ["ns", 1];
  return nanos === 0 ? "0" : `${Number((nanos / size).toPrecision(3))} ${name}`;
}

// Unlike a duration it is never rounded to three digits: neighbouring ticks must differ at any zoom.
function moment(seconds) {
  const millis = Math.round(seconds * 1000);
  const parts = [[Math.floor(millis / 3600000), "h"], [Math.floor(millis / 60000) % 60, "min"], [millis % 60000 / 1000, "s"]];
  return parts.filter(([amount]) => amount > 0).map(part => part.join(" ")).join(" ") || "0";
}

// The report has already put the time in its reader's zone, so it is written as if it were UTC.
function clockTime(millis, withDate) {
  return new Date(Math.round(millis)).toISOString().slice(withDate ? 5 : 11, -1).replace("T", " ").replace(/\.?0*$/, "");
}

const ninesOf = percent => Math.log10(100 / (100 - percent));
const percentile = nines => `p${Number((100 - 100 / 10 ** nines).toFixed(Math.max(1, Math.ceil(nines))))}`;

const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: AXIS_FONT });
const textWidth = text => ruler.measureText(text).width;

// An x axis has stops, which are the places where the cursor can rest, and a column of values for each series.

function timeAxis({ series, stepNanos, steps, clockMillis }) {
  const step = stepNanos / SECOND;
  const label = clockMillis === undefined ? moment : seconds => clockTime(clockMillis + 1000 * seconds, steps * step > 86400);
  // Ticks fall on round times of the day.
  const lead = (clockMillis ?? 0) % 86400000 / 1000;
  return {
    whole: [0, steps * step],
    leastSpan: 4 * step,
    stops: sequence(steps, i => (i + 0.5) * step),
    edges: sequence(steps + 1, i => i * step),
    columns: series.map(({ x, y }) => {
      const column = sequence(steps, () => null);
      x.forEach((at, i) => column[at] = y[i]);
      return column;
    }),
    nameOfStop: i => `${label(i * step)} to ${label((i + 1) * step)}`,
    label,
    ticks([min, max], widthPx) {
      const every = seconds => {
        const first = Math.ceil((min + lead) / seconds);
        return sequence(Math.floor((max + lead) / seconds) - first + 1, i => (first + i) * seconds - lead);
      };
      const fits = seconds => {
        const roomPx = widthPx * seconds / (max - min) - LABEL_GAP_PX;
        return roomPx > 3 * LABEL_GAP_PX && every(seconds).every(tick => textWidth(label(tick)) <= roomPx);
      };
      return every(TICK_SECONDS.find(fits) ?? max);
    },
  };
}

function percentileAxis({ series }) {
  const [stops, ...columns] = uPlot.join(series.map(({ x, y }) => [x.map(ninesOf), y]));
  const end = Math.max(1, stops.at(-1));
  const inEachDecade = percent => sequence(Math.ceil(end), decade => decade + ninesOf(percent));
  const roundestFirst = [...inEachDecade(90), ...inEachDecade(50), ...inEachDecade(80), ninesOf(25)];
  return {
    whole: [0, end],
    leastSpan: 0.5,
    stops,
    // Where only another curve has a point, this one has the value of its own next point.
    columns: columns.map(column => Array.from(column, (value, i) => value ?? column.find((later, j) => j > i && later != null) ?? null)),
    nameOfStop: i => percentile(stops[i]),
    label: percentile,
    ticks([min, max], widthPx) {
      const apart = (one, other) =>
        widthPx * Math.abs(one - other) / (max - min) >= (textWidth(percentile(one)) + textWidth(percentile(other))) / 2 + LABEL_GAP_PX;
      return roundestFirst
        .filter(tick => tick >= min && tick <= max)
        .reduce((kept, tick) => kept.every(other => apart(tick, other)) ? [...kept, tick] : kept, [])
        .sort((one, other) => one - other);
    },
  };
}

// A y axis is made for the values that are in view.

// Whole powers of ten. Zero has no place on it, and lies on its floor.
function durationAxis(values) {
  const positive = values.filter(nanos => nanos > 0);
  const top = Math.ceil(Math.log10(Math.max(1e3, ...positive) * 1.2));
  const bottom = clamp(Math.floor(Math.log10(Math.min(10 ** top, ...positive) / 1.2)), 0, top - 1);
  const stride = Math.ceil((top - bottom + 1) / MOST_Y_LABELS);
  const ticks = sequence(Math.floor((top - bottom) / stride) + 1, i => 10 ** (bottom + i * stride));
  return {
    scale: { distr: 3, range: [10 ** bottom, 10 ** top] },
    settings: { splits: () => ticks, filter: (plot, all) => all },
    label: duration,
    place: nanos => Math.max(10 ** bottom, nanos),
  };
}

function countAxis(values) {
  return {
    scale: { range: [0, Math.max(1, ...values) * 1.15] },
    settings: { incrs: TICK_COUNTS },
    label: value => value.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 2 }),
    place: value => value,
  };
}
