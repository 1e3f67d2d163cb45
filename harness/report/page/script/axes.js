// What charts are built from: axes, guides, and the marks that Chart.js lacks.
import { distinct, shortNames } from "./dom.js";
import { theme } from "./looks.js";

export const allPoints = (datasets) => datasets.flatMap((series) => series.data);
export const valuesOf = (datasets, axisName) => allPoints(datasets).map((point) => point[axisName]);

export function axis(title, settings) {
  const grid = { color: theme.grid, borderColor: theme.grid };
  return { type: "linear", title: { display: true, text: title }, grid, ...settings };
}

/** The settings that give an axis these `ticks`, each a `value` with its `text`. */
const ticksAt = (ticks) => ({
  afterBuildTicks: (scale) => (scale.ticks = ticks.map(({ value }) => ({ value }))),
  ticks: { callback: (at) => ticks.find(({ value }) => value === at)?.text, maxRotation: 0, autoSkipPadding: 10 },
});

/** A log axis around `values`, with those of `ticks` that suit its range. */
export function logAxis(title, ticks, values, least) {
  const min = least ?? values.reduce((low, value) => Math.min(low, value), values[0] ?? 1) / 1.15;
  const max = values.reduce((high, value) => Math.max(high, value), min) * 1.15;
  const suits = ({ value, decades = Infinity }) => value >= min && value <= max && Math.log10(max / min) <= decades;
  return axis(`${title} (log scale)`, { type: "logarithmic", min, max, ...ticksAt(ticks.filter(suits)) });
}

/** A linear axis with all of `ticks`, which ascend. */
export function listedAxis(title, ticks) {
  const [first, last] = [ticks[0]?.value ?? 0, ticks.at(-1)?.value ?? 0];
  const margin = (last - first) / 25 || 1;
  return axis(title, { min: first - margin, max: last + margin, ...ticksAt(ticks) });
}

/** `ticks` are the page's, by unit. The axis is a log one where the unit has some, and no value is 0. */
export function metricAxis({ title, unit }, ticks, values) {
  if (unit === "share")
    return axis(title, { min: 0, max: 1, ticks: { format: { style: "percent", minimumFractionDigits: 0 } } });
  if (unit in ticks && values.every((value) => value > 0)) return logAxis(title, ticks[unit], values);
  return axis(title, { ticks: { maxRotation: 0, maxTicksLimit: 7, format: { maximumFractionDigits: 4 } } });
}

/** A log axis of cells, with a tick at each of `slices`. */
export function sizeAxis(slices) {
  const ticks = slices.map(({ cells, size }) => ({ value: cells, text: size }));
  return logAxis(
    "size in cells",
    ticks,
    slices.map(({ cells }) => cells),
  );
}

/** Numbers that span a wide range lie on a log scale, and words at even steps. Returns the axis and each one's place. */
export function variedAxis(name, texts) {
  const short = shortNames(texts);
  const areNumbers = texts.every((text) => Number.isFinite(Number(text)));
  const placeOf = (text) => (areNumbers ? Number(text) : distinct(texts).indexOf(text));
  const ticks = distinct(texts).map((text) => ({ value: placeOf(text), text: short.get(text) }));
  const values = ticks.sort((left, right) => left.value - right.value).map(({ value }) => value);
  const isWide = values[0] > 0 && values.at(-1) / values[0] > 8;
  return { x: isWide ? logAxis(name, ticks, values) : listedAxis(name, ticks), placeOf };
}

/** A grey line through `points`, which the legend and the tooltips pass over. */
export function guideLine(points) {
  const look = {
    showLine: true,
    borderColor: theme.grey,
    borderWidth: 1,
    pointRadius: 0,
    pointHitRadius: 0,
    segment: {},
  };
  return { label: "", data: points, ...look };
}

/** A Chart.js plugin. It draws a point's `interval` within the plot, and a bar with its `barText` up to the point. */
export const pointExtras = {
  id: "pointExtras",
  beforeDatasetDraw({ ctx, scales, data }, { index }) {
    const series = data.datasets[index];
    ctx.save();
    ctx.strokeStyle = series.borderColor;
    ctx.lineWidth = 1.25;
    for (const point of series.data.filter((candidate) => candidate.interval)) {
      const x = scales.x.getPixelForValue(point.x);
      const ends = point.interval.map((value) => scales.y.getPixelForValue(value));
      const [low, high] = ends.map((y) => Math.min(scales.y.bottom, Math.max(scales.y.top, y)));
      ctx.beginPath();
      ctx.moveTo(x, low);
      ctx.lineTo(x, high);
      for (const y of ends.filter((end) => end === low || end === high)) {
        ctx.moveTo(x - 4, y);
        ctx.lineTo(x + 4, y);
      }
      ctx.stroke();
    }
    for (const point of series.data.filter((candidate) => candidate.barText)) {
      const y = scales.y.getPixelForValue(point.y);
      ctx.fillStyle = series.borderColor;
      ctx.fillRect(scales.x.left, y - 1.5, scales.x.getPixelForValue(point.x) - scales.x.left, 3);
      Object.assign(ctx, {
        fillStyle: theme.ink,
        font: `12px ${Chart.defaults.font.family}`,
        textAlign: "left",
        textBaseline: "middle",
      });
      ctx.fillText(point.barText, scales.x.left + 4, y - 13);
    }
    ctx.restore();
  },
};
