// The kinds of chart. Each says what a reader may choose, the default first, and makes a plot of one choice. With
// nothing to choose from it has nothing to show.
import { allPoints, axis, guideLine, listedAxis, logAxis, metricAxis, sizeAxis, valuesOf, variedAxis } from "./axes.js";
import { pointCard, timeText } from "./cards.js";
import { distinct, shortNames } from "./dom.js";
import { lookAtPlace, seriesOf, theme } from "./looks.js";

const byName = (items, nameOf = ({ name }) => name) => items.map((value) => ({ name: nameOf(value), value }));
const withPoints = (datasets) => datasets.filter((series) => series.data.length > 0);
const metricNamed = ({ problem }, wanted) => problem.metrics.find(({ name }) => name === wanted);
const rowOf = (slice, solver) => slice.rows.find((row) => row.solver === solver.index);

const hollowNote = (datasets) =>
  allPoints(datasets).some((point) => point.partial) && "A hollow point leaves out instances that were not solved.";

const figureAxis = (view, name, values) => metricAxis(metricNamed(view, name), view.problem.ticks, values);

const figureIn = (view, row, name) => (name === "speedup" ? row?.over[view.baseline.index] : row?.figures?.[name]);

/** The point, or none, of a row's figure at `x`. */
function pointsAt(view, row, name, x, where) {
  const figure = figureIn(view, row, name);
  if (figure?.value === undefined) return [];
  const solved = row.figures.solved && `, ${row.figures.solved.text} solved`;
  return {
    x,
    y: figure.value,
    interval: figure.low === undefined ? null : [figure.low, figure.high],
    partial: Boolean(row.isPartial || figure.isPartial),
    tip: [figure.text, figure.detail, where].filter(Boolean).join(" ") + (solved ?? ""),
  };
}

/** A line for each of `solvers`. A place has an `x`, a `slice` with rows, and words for `where` it is. */
function linesThrough(view, solvers, name, places) {
  const pointsOf = (solver) =>
    places.flatMap(({ x, slice, where }) => pointsAt(view, rowOf(slice, solver), name, x, where));
  return withPoints(solvers.map((solver) => seriesOf(solver, pointsOf(solver))));
}

const placesOfSizes = ({ sizes }) => sizes.map((slice) => ({ x: slice.cells, slice, where: `at ${slice.size}` }));

function workloadChoices(view, fewestSizes) {
  const workloads = view.workloads.filter((workload) => workload.sizes.length >= fewestSizes);
  return byName(workloads.sort((left, right) => right.sizes.length - left.sizes.length));
}

/** The results of all that is shown, and then of each family. */
function familyChoices(view) {
  const families = view.families.map(({ name, view: results }) => ({ name, value: results ?? view.results }));
  return families.length === 1 ? families : [{ name: "all", value: view.results }, ...families];
}

const sizeChoices = (view) =>
  view.workloads.flatMap(({ name, sizes }) => byName(sizes, ({ size }) => `${name}, ${size}`));

/** With one size there is no curve, so each solver gets a bar. */
function timeBars(view, slice) {
  const rows = view.shown(slice.rows).filter(({ figures }) => figures.time);
  rows.sort((left, right) => left.figures.time.value - right.figures.time.value);
  const datasets = rows.map((row, place) => {
    const solver = view.problem.solvers[row.solver];
    const point = pointsAt(view, row, "time", place, `at ${slice.size}`);
    const barText = `${solver.name}${solver.remark}: ${row.figures.time.text}`;
    return seriesOf(solver, [{ ...point, x: point.y, y: place, barText }]);
  });
  const times = valuesOf(datasets, "x");
  return {
    title: `Time at ${slice.size}`,
    datasets,
    x: figureAxis(view, "time", [...times, (times[0] ?? 1) / 2]),
    y: axis("", { display: false, reverse: true, min: -0.8, max: rows.length - 0.5 }),
    leastHeight: 70 + 34 * rows.length,
    caption: ["Shorter is faster.", hollowNote(datasets)],
  };
}

const timeChart = {
  title: "Time against size",
  choices: (view) => ({ family: workloadChoices(view, 1) }),
  plot(view, { family }) {
    if (family.sizes.length === 1) return timeBars(view, family.sizes[0]);
    const growthOf = (solver) => rowOf(family.whole, solver)?.figures.growth?.text;
    const named = (solver) => ({
      ...solver,
      remark: solver.remark + (growthOf(solver) ? ` (${growthOf(solver)})` : ""),
    });
    const datasets = linesThrough(view, view.solvers.map(named), "time", placesOfSizes(family));
    return {
      datasets,
      x: sizeAxis(family.sizes),
      y: figureAxis(view, "time", valuesOf(datasets, "y")),
      caption: [
        view.solvers.some(growthOf) && "The legend gives the growth of time with n cells.",
        hollowNote(datasets),
      ],
    };
  },
};

function speedupAxis(view, datasets) {
  // One wild interval must not flatten the rest, so the axis goes at most a factor of 2 beyond the points.
  const reach = ({ y, interval }) => (interval ? [Math.max(interval[0], y / 2), Math.min(interval[1], y * 2)] : [y]);
  return logAxis(`speed-up over ${view.baseline.name}`, view.problem.ticks.factor, [
    1,
    ...allPoints(datasets).flatMap(reach),
  ]);
}

function speedupPlot(view, places, x) {
  const datasets = linesThrough(
    view,
    view.solvers.filter((solver) => solver !== view.baseline),
    "speedup",
    places,
  );
  const caption = [
    `Above the grey line a solver is faster than ${view.baseline.name}.`,
    allPoints(datasets).some(({ interval }) => interval) && "Bars are 95% intervals.",
    hollowNote(datasets),
  ];
  const guide = guideLine([x.min, x.max].map((end) => ({ x: end, y: 1 })));
  return { datasets, guide, x, y: speedupAxis(view, datasets), caption };
}

const speedupChart = {
  title: "Speed-up against size",
  choices: (view) => ({ family: view.problem.whole.slice.rows.length > 1 ? workloadChoices(view, 2) : [] }),
  plot: (view, { family }) => speedupPlot(view, placesOfSizes(family), sizeAxis(family.sizes)),
};

const densityChart = {
  title: "Speed-up against density",
  choices(view) {
    const sweeps = view.families.flatMap(({ name, sweeps: own, workloads }) =>
      own.map(({ size, stories }) => {
        const places = workloads.flatMap(({ density, sizes }) => {
          const slice = density !== null && sizes.find((candidate) => candidate.size === size);
          return slice ? { x: density, slice, where: `at density ${density}` } : [];
        });
        return { name: `${name}, ${size}`, places, stories };
      }),
    );
    const drawn = sweeps.filter(({ places }) => places.length > 1);
    drawn.sort(
      (left, right) =>
        right.places.length - left.places.length || right.places[0].slice.cells - left.places[0].slice.cells,
    );
    return { family: byName(drawn) };
  },
  plot(view, { family: { places, stories } }) {
    const plot = speedupPlot(
      view,
      places,
      listedAxis(
        "density",
        places.map(({ x }) => ({ value: x, text: String(x) })),
      ),
    );
    plot.caption.push(...view.shown(stories[view.baseline.index]).map(({ text }) => text));
    return plot;
  },
};

const variedChart = {
  title: "A figure against a varied option",
  choices(view) {
    const sizes = sizeChoices(view);
    const isKnown = ({ name }) => view.results.slice.rows.some((row) => figureIn(view, row, name)?.value !== undefined);
    return {
      metric: byName(view.problem.metrics.filter(isKnown)),
      option: byName(view.problem.varied),
      family: [{ name: "all shown", value: view.results.slice }, ...(sizes.length > 1 ? sizes : [])],
    };
  },
  plot(view, { metric, option, family: slice }) {
    const members = view.shown(option.members);
    const { x, placeOf } = variedAxis(
      option.name,
      members.map(({ value }) => value),
    );
    const lines = [...shortNames(option.members.map(({ series }) => series))].map(([series, name], place) => {
      const points = members
        .filter((member) => member.series === series)
        .flatMap(({ solver, value }) =>
          pointsAt(view, rowOf(slice, { index: solver }), metric.name, placeOf(value), `at ${option.name}=${value}`),
        );
      return seriesOf(
        { name, look: lookAtPlace(place) },
        points.sort((left, right) => left.x - right.x),
      );
    });
    const datasets = withPoints(lines);
    return {
      title: `${metric.title[0].toUpperCase()}${metric.title.slice(1)} against ${option.name}`,
      datasets,
      x,
      y:
        metric.name === "speedup"
          ? speedupAxis(view, datasets)
          : figureAxis(view, metric.name, valuesOf(datasets, "y")),
      caption: [`A line joins the solvers that differ in ${option.name} alone.`, hollowNote(datasets)],
    };
  },
};

const tradeOffChart = {
  title: "Work against suboptimality",
  choices(view) {
    const names = Object.keys(view.results.tradeOffs ?? {}).filter((name) => view.results.tradeOffs[name].length > 0);
    return {
      metric: byName(view.problem.metrics.filter(({ name }) => names.includes(name))),
      family: familyChoices(view),
    };
  },
  plot(view, { metric, family: { slice, tradeOffs } }) {
    const best = [];
    const datasets = view.shown(tradeOffs[metric.name]).map(({ solver, isComparable, beatenBy }) => {
      const row = rowOf(slice, { index: solver });
      const { value, text } = row.figures.suboptimality;
      const point = pointsAt(view, row, metric.name, value, `at a suboptimality of ${text}`);
      if (isComparable && !beatenBy.some(view.shows)) best.push({ x: point.x, y: point.y });
      return {
        ...seriesOf(view.problem.solvers[solver], [{ ...point, partial: !isComparable }]),
        pointRadius: 6,
        clip: 8,
      };
    });
    return {
      title: `${metric.name === "time" ? "Time" : "Nodes"} against suboptimality`,
      datasets,
      guide: guideLine(best.sort((left, right) => left.x - right.x)),
      x: figureAxis(view, "suboptimality", []),
      y: figureAxis(view, metric.name, valuesOf(datasets, "y")),
      caption: [
        "Down and left is better.",
        best.length > 1 && "The grey line joins the best trade-offs: no solver shown beats them in both.",
        best.length === 1 && datasets.length > 1 && "One solver is best in both, so there is no trade-off to join.",
        allPoints(datasets).some(({ partial }) => partial) &&
          "A hollow point failed, or solved fewer instances, and is not joined.",
      ],
    };
  },
};

const bucketChart = (title, name) => ({
  title,
  choices(view) {
    const hasFigure = ({ value }) =>
      value.buckets.some(({ rows }) => rows.some(({ figures }) => figures[name]?.value > 0));
    return { family: familyChoices(view).filter(hasFigure) };
  },
  plot(view, { family: { buckets } }) {
    const places = buckets.map((band) => ({ x: band.middle, slice: band, where: `in bucket ${band.name}` }));
    const pointRadius = buckets.length > 20 ? 2.5 : 4;
    const datasets = linesThrough(view, view.solvers, name, places).map((series) => ({ ...series, pointRadius }));
    return {
      datasets,
      x: axis("bucket", { ticks: { precision: 0 } }),
      y: figureAxis(view, name, valuesOf(datasets, "y")),
      caption: ["A scenario sorts its queries into buckets by their length.", hollowNote(datasets)],
    };
  },
});

/** Of one map at a time, since an index that pays on one need not pay on another. */
function indexChart(title, cost) {
  // What a persistent program spends on its start need not be an index.
  const rowsIn = (view, slice) =>
    slice.rows.filter(({ solver, figures }) => figures.mean && !view.problem.solvers[solver].isPersistent);
  const hasCost = ({ figures }) => figures[cost]?.value > 0;
  return {
    title,
    choices: (view) => ({ family: sizeChoices(view).filter(({ value }) => rowsIn(view, value).some(hasCost)) }),
    plot(view, { family: slice }) {
      const rows = view.shown(rowsIn(view, slice));
      const indexed = rows.filter(hasCost);
      const x = figureAxis(
        view,
        cost,
        indexed.flatMap(({ figures }) => [figures[cost].value / 2, figures[cost].value * 2]),
      );
      const seriesAt = (row, places, where) =>
        seriesOf(
          view.problem.solvers[row.solver],
          places.map((place) => pointsAt(view, row, "mean", place, where)),
        );
      const points = indexed.map((row) => {
        const { value, text } = row.figures[cost];
        return { ...seriesAt(row, [value], `a query, for ${text}`), pointRadius: 7 };
      });
      const lines = rows
        .filter(({ figures }) => !figures["index-time"])
        .map((row) => seriesAt(row, [x.min, x.max], "a query, with no index"));
      const datasets = points.length > 0 ? [...points, ...lines] : [];
      return {
        datasets,
        x,
        y: logAxis("mean time of a query", view.problem.ticks.duration, valuesOf(datasets, "y")),
        caption: [
          "Down and left is better.",
          lines.length > 0 && "A level line is a solver without an index.",
          hollowNote(datasets),
        ],
      };
    },
  };
}

function curvePlot(view, curves, axisOf) {
  const shown = view.shown(curves);
  const x = axisOf(shown.flatMap(({ steps }) => [steps[0].value, steps.at(-1).value]));
  const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
  const datasets = shown.map(({ solver, steps }) => {
    const points = steps.map(({ value, text, share }) => ({
      x: value,
      y: share,
      tip: `${percent.format(share)} within ${text}`,
    }));
    const line = [{ x: points[0].x, y: 0 }, ...points, { x: x.max, y: points.at(-1).y }];
    const marked = ({ dataIndex }) => (dataIndex % Math.ceil(line.length / 6) === 1 ? 3.5 : 0);
    return { ...seriesOf(view.problem.solvers[solver], line), stepped: true, pointRadius: marked };
  });
  return { datasets, x, y: metricAxis({ title: `share of ${view.results.instances.text}`, unit: "share" }) };
}

const profileChart = {
  title: "Performance profile",
  choices: (view) => (view.results.profile.length > 0 ? {} : { solvers: [] }),
  plot(view) {
    const axisOf = (factors) => logAxis("time as a factor of the best solver's", view.problem.ticks.factor, factors, 1);
    const plot = curvePlot(view, view.results.profile, axisOf);
    const caption = [
      "On what share of the instances a solver is within a factor of the fastest. Up and left is better.",
      !view.hasAllSolvers && "The fastest may be a hidden solver.",
      plot.datasets.length < view.solvers.length && "Solvers that cannot win are left out.",
    ];
    return { ...plot, caption };
  },
};

const solvedChart = {
  title: "Solved within time",
  choices: () => ({}),
  plot(view) {
    const axisOf = (times) => logAxis("time for one instance", view.problem.ticks.duration, times);
    const plot = curvePlot(view, view.results.solved, axisOf);
    const endsLow = plot.datasets.some(({ data }) => data.at(-1).y < 1);
    const caption = [
      "Up and left is better.",
      endsLow && "A curve that ends below 100% has instances that it failed, did not finish or did not run.",
    ];
    return { ...plot, caption };
  },
};

/** Two solvers, instance by instance. A point leads to its instance. */
const scatterChart = {
  title: "One solver against another",
  choices(view) {
    const named = (solvers) => byName(distinct(solvers), ({ label }) => label);
    const inOrder = view.results.slice.rows.map(({ solver }) => view.problem.solvers[solver]);
    const ranked = [...inOrder.filter((solver) => view.solvers.includes(solver)), ...view.solvers];
    const across = view.solvers.includes(view.baseline) ? view.baseline : ranked.at(-1);
    const rivals = ranked.filter((solver) => solver !== across);
    return { x: named([across, ...view.solvers]), y: rivals.length > 0 ? named([...rivals, across]) : [] };
  },
  plot(view, { x, y }) {
    const { problem } = view;
    const sample = problem.sample.map((point, instance) => ({ ...point, instance })).filter(view.showsFamilyOf);
    const pairOf = ({ times }) => [times[x.index], times[y.index]];
    const tried = sample.filter((point) => !pairOf(point).includes(null));
    const edge = Math.max(problem.timeout, ...tried.flatMap(pairOf).filter(Number.isFinite), 1);
    const points = tried.map((point) => {
      const pair = pairOf(point);
      const [across, up] = pair.map((time) => (Number.isFinite(time) ? time : edge));
      const tip = pair.map((time) => timeText(problem, time)).join(" against ");
      return { x: across, y: up, unsolved: !pair.every(Number.isFinite), tip, instance: point.instance };
    });
    const solved = points.filter((point) => !point.unsolved);
    const [blue, , , , red] = theme.colours;
    const dots = {
      backgroundColor: `${blue}80`,
      borderColor: blue,
      borderWidth: 0,
      pointStyle: "circle",
      pointRadius: 2.5,
    };
    const crosses = { borderColor: red, pointStyle: "crossRot", pointRadius: 4 };
    const timeAxis = (name) =>
      logAxis(
        name,
        problem.ticks.duration,
        points.flatMap((point) => [point.x, point.y]),
      );
    const { min, max } = timeAxis("");
    const byLead = [...solved].sort((left, right) => left.y / left.x - right.y / right.x);
    const shortcut = (solver, point) =>
      point ? { text: `Best point for ${solver.name}`, instance: point.instance } : [];
    return {
      datasets: withPoints([
        { label: "both solved", data: solved, ...dots },
        { label: "unsolved, drawn at the timeout", data: points.filter((point) => point.unsolved), ...crosses },
      ]),
      guide: guideLine([min, max].map((end) => ({ x: end, y: end }))),
      x: timeAxis(x.name),
      y: timeAxis(y.name),
      caption: [
        `Below the grey line ${y.name} is faster than ${x.name}. A point is an instance that both tried: click it to see which.`,
        sample.length < view.results.instances.value &&
          `It shows a sample of ${sample.length} of the ${view.results.instances.text}.`,
      ],
      cardOf: (instance) => pointCard(problem, instance, distinct([x, y])),
      shortcuts: [shortcut(y, byLead[0]), shortcut(x, byLead.at(-1))].flat(),
    };
  },
};

export const CHARTS = {
  "trade-off": tradeOffChart,
  "bucket-time": bucketChart("Time by bucket", "mean"),
  "bucket-expanded": bucketChart("Nodes expanded by bucket", "expanded"),
  suboptimality: bucketChart("Suboptimality by bucket", "suboptimality"),
  "index-time": indexChart("Query time against an index's build time", "index-time"),
  "index-size": indexChart("Query time against an index's size", "index-size"),
  vary: variedChart,
  time: timeChart,
  speedup: speedupChart,
  density: densityChart,
  profile: profileChart,
  solved: solvedChart,
  scatter: scatterChart,
};
