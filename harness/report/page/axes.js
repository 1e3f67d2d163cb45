// What all charts share: the look of each solver, axes, and error bars.

// Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes differ too, for print in grey.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#000000"];
const SHAPES = ["circle", "triangle", "rect", "rectRot"];
const DASHES = [[], [7, 3], [2, 2]];
const GREY = "#7a838c";

const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 9 });
const factorText = (value) => `${rounded(value)}×`;

function durationText(nanoseconds) {
  const unit = Math.max(0, Math.min(3, Math.floor(Math.log10(nanoseconds * 1.0005) / 3)));
  return `${rounded(nanoseconds / 1000 ** unit)} ${["ns", "µs", "ms", "s"][unit]}`;
}

/** A user's name as one short line. */
function shortName(name) {
  const letters = [...name.replace(/\p{Cc}/gu, " ")];
  return (letters.length <= 40 ? letters : [...letters.slice(0, 20), "…", ...letters.slice(-19)]).join("");
}

/** The entrants but the last, which is the virtual best. */
const solversOf = (problem) => problem.entrants.slice(0, -1);

/** The Chart.js dataset for an entrant, which looks the same in all of a problem's charts. */
function seriesOf(problem, index, data) {
  const entrant = problem.entrants[index];
  const isVirtual = entrant === problem.entrants.at(-1);
  const colour = isVirtual ? GREY : COLOURS[index % COLOURS.length];
  return {
    label: shortName(entrant.label) + entrant.remark,
    data,
    showLine: true,
    borderColor: colour,
    backgroundColor: colour,
    pointBackgroundColor: ({ raw }) => (raw?.partial ? "#ffffff" : colour),
    borderWidth: 2,
    borderDash: isVirtual ? [3, 3] : DASHES[Math.floor(index / COLOURS.length) % DASHES.length],
    pointStyle: isVirtual ? "line" : SHAPES[index % SHAPES.length],
    pointRadius: 4,
    clip: 6,
    segment: {}, // Keeps Chart.js from drawing through a Path2D, which recordAsSvg cannot read.
  };
}

function axis(title, settings) {
  return { type: "linear", title: { display: true, text: title }, grid: { color: "#e8ebee" }, ...settings };
}

/** A log axis around `values`, with ticks at round numbers. */
function logAxis(title, textOf, values, min = Math.min(...values) / 1.15) {
  const max = Math.max(...values) * 1.15;
  const decades = Math.log10(max / min);
  const leads = decades > 3 ? [1] : decades > 0.9 ? [1, 2, 5] : [1, 1.1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];
  const ticks = [];
  for (let power = Math.floor(Math.log10(min)); power <= Math.log10(max); ++power) {
    ticks.push(...leads.map((lead) => lead * 10 ** power).filter((value) => value >= min && value <= max));
  }
  return axis(title, {
    type: "logarithmic",
    min,
    max,
    afterBuildTicks: (scale) => (scale.ticks = ticks.map((value) => ({ value }))),
    ticks: { callback: (value) => textOf(value), maxRotation: 0 },
  });
}

/** A log axis of cells, with a tick at each of `slices`. */
function sizeAxis(slices) {
  const nameOf = (cells) => {
    const slice = slices.find((candidate) => candidate.cells === cells);
    return slice.size.includes(" to ") ? `~${rounded(cells)}` : slice.size;
  };
  const cells = [...new Set(slices.map((slice) => slice.cells))];
  return {
    ...logAxis("size (cells, log scale)", nameOf, cells),
    afterBuildTicks: (scale) => (scale.ticks = cells.map((value) => ({ value }))),
  };
}

/** A Chart.js plugin that draws each point's `interval`, within the plot. */
const errorBars = {
  id: "errorBars",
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
    ctx.restore();
  },
};
