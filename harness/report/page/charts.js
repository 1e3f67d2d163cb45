// The kinds of chart. Each says what a reader may choose, the default first, and makes a plot of one choice.
// A kind with nothing to choose from has nothing to show for that problem, and is left out.

const byName = (items, nameOf) => items.map((value) => ({ name: nameOf(value), value }));
const allPoints = (datasets) => datasets.flatMap((series) => series.data);
const withPoints = (datasets) => datasets.filter((series) => series.data.length > 0);
const baselineOf = (problem) => shortName(problem.entrants[problem.baseline].label);
const HOLLOW_POINTS = "A hollow point leaves out instances that were not solved.";

function workloadChoices(problem, fewestSizes) {
  const workloads = problem.workloads.filter((workload) => workload.sizes.length >= fewestSizes);
  workloads.sort((left, right) => right.sizes.length - left.sizes.length);
  return byName(workloads, (workload) => workload.name);
}

/** A line through two corners of the plot, which the legend and the tooltips pass over. */
function guideLine(from, to) {
  const look = { showLine: true, borderColor: GREY, borderWidth: 1, pointRadius: 0, pointHitRadius: 0, segment: {} };
  return { label: "", data: [from, to], ...look };
}

/** `places` are pairs of an x and the slice of results there. */
function speedupPlot(problem, places, x) {
  const datasets = withPoints(
    solversOf(problem).map((_, index) => {
      const points = places.filter(([, slice]) => index !== problem.baseline && slice.scores[index]?.speedup);
      return seriesOf(
        problem,
        index,
        points.map(([position, slice]) => {
          const { speedup, interval, pairs, attempted, difference } = slice.scores[index];
          const range = interval ? ` [${interval.map(rounded).join(", ")}]` : "";
          const tip = `${factorText(speedup)}${range}, ${difference}, on ${pairs} of ${attempted} at ${slice.size}`;
          return { x: position, y: speedup, interval, difference, partial: pairs < attempted, tip };
        }),
      );
    }),
  );
  // One wild interval must not flatten the rest, so the axis goes at most a factor of 2 beyond the points.
  const reach = ({ y, interval = [y, y] }) => [Math.max(interval[0], y / 2), Math.min(interval[1], y * 2)];
  const y = logAxis(`speed-up over ${baselineOf(problem)} (log scale)`, factorText, [
    1,
    ...allPoints(datasets).flatMap(reach),
  ]);
  const caption = `Above the grey line a solver is faster than ${baselineOf(problem)}. Bars are 95% intervals.`;
  return { datasets, guide: guideLine({ x: x.min, y: 1 }, { x: x.max, y: 1 }), x, y, caption };
}

/** Where a series passes from clearly slower than the baseline to clearly faster, or back. */
function crossingsOf(series, baseline) {
  const clear = series.data.filter((point) => ["faster", "slower"].includes(point.difference));
  const crossings = clear.slice(1).flatMap((point, index) => {
    if (point.difference === clear[index].difference) return [];
    const verb = point.difference === "faster" ? "overtakes" : "falls behind";
    return [`${verb} ${baseline} between density ${clear[index].x} and ${point.x}`];
  });
  if (crossings.length > 0) return `${series.label} ${crossings.join(", and ")}.`;
  if (clear.length === 0) return `${series.label} is not shown to differ from ${baseline}.`;
  const where =
    clear.length === series.data.length ? "every density" : `density ${clear.map((point) => point.x).join(", ")}`;
  return `${series.label} is ${clear[0].difference} at ${where}.`;
}

/** The share of the instances that each entrant's `curve` has reached. */
function stepPlot(problem, curve, x, tipOf) {
  const datasets = withPoints(
    problem.entrants.map((entrant, index) => {
      const steps = curve === "profile" && entrant === problem.entrants.at(-1) ? [] : entrant[curve];
      const points = steps.map(([value, count]) => ({
        x: value,
        y: (100 * count) / problem.instances,
        tip: `${count.toLocaleString("en-US")} ${tipOf(value)}`,
      }));
      const line = points.length === 0 ? [] : [{ x: points[0].x, y: 0 }, ...points, { x: x.max, y: points.at(-1).y }];
      const marked = ({ dataIndex }) => (dataIndex % Math.ceil(line.length / 6) === 1 ? 3.5 : 0);
      return { ...seriesOf(problem, index, line), stepped: true, pointRadius: marked };
    }),
  );
  const y = axis(`share of ${problem.instances.toLocaleString("en-US")} instances`, {
    min: 0,
    max: 100,
    ticks: { callback: (value) => `${value}%` },
  });
  return { datasets, x, y };
}

const endsOf = (problem, curve) =>
  problem.entrants.flatMap((entrant) =>
    entrant[curve].length === 0 ? [] : [entrant[curve][0][0], entrant[curve].at(-1)[0]],
  );

const CHARTS = {
  time: {
    title: "Time against size",
    choices: (problem) => ({ family: workloadChoices(problem, 1) }),
    plot(problem, { family }) {
      const datasets = withPoints(
        solversOf(problem).map((_, index) => {
          const series = seriesOf(
            problem,
            index,
            family.sizes
              .filter((slice) => slice.scores[index])
              .map((slice) => {
                const { median, solved, attempted } = slice.scores[index];
                const tip = `${durationText(median)} at ${slice.size}, ${solved} of ${attempted} solved`;
                return { x: slice.cells, y: median, partial: solved < attempted, tip };
              }),
          );
          const growth = family.whole.scores[index]?.growth ?? null;
          return growth === null ? series : { ...series, label: `${series.label} (n^${growth.toFixed(2)})` };
        }),
      );
      const y = logAxis(
        "median time (log scale)",
        durationText,
        allPoints(datasets).map((point) => point.y),
      );
      return {
        datasets,
        x: sizeAxis(family.sizes),
        y,
        caption: `The legend gives the growth of time with n cells. ${HOLLOW_POINTS}`,
      };
    },
  },

  speedup: {
    title: "Speed-up against size",
    choices: (problem) => ({ family: solversOf(problem).length > 1 ? workloadChoices(problem, 2) : [] }),
    plot: (problem, { family }) =>
      speedupPlot(
        problem,
        family.sizes.map((slice) => [slice.cells, slice]),
        sizeAxis(family.sizes),
      ),
  },

  density: {
    title: "Speed-up against density",
    choices(problem) {
      const sweeps = new Map();
      for (const workload of problem.workloads.filter(({ density }) => density !== null)) {
        for (const slice of workload.sizes) {
          const name = `${workload.family}, ${slice.size}`;
          sweeps.set(name, [...(sweeps.get(name) ?? []), [workload.density, slice]]);
        }
      }
      const family = [...sweeps].map(([name, value]) => ({ name, value })).filter(({ value }) => value.length > 1);
      family.sort(
        (left, right) => right.value.length - left.value.length || right.value[0][1].cells - left.value[0][1].cells,
      );
      return { family: solversOf(problem).length > 1 ? family : [] };
    },
    plot(problem, { family }) {
      const densities = family.map(([density]) => density);
      const margin = (densities.at(-1) - densities[0]) / 25;
      const plot = speedupPlot(
        problem,
        family,
        axis("density", {
          min: densities[0] - margin,
          max: densities.at(-1) + margin,
          afterBuildTicks: (scale) => (scale.ticks = densities.map((value) => ({ value }))),
          ticks: { callback: String, maxRotation: 0 },
        }),
      );
      const crossings = plot.datasets.map((series) => crossingsOf(series, baselineOf(problem)));
      return { ...plot, caption: `${plot.caption} ${crossings.join(" ")}` };
    },
  },

  profile: {
    title: "Performance profile",
    choices: (problem) => (problem.ranking.length > 1 ? {} : { solvers: [] }),
    plot(problem) {
      const x = logAxis("time as a factor of the best solver's (log scale)", factorText, endsOf(problem, "profile"), 1);
      return {
        ...stepPlot(problem, "profile", x, (factor) => `within ${factorText(factor)} of the best`),
        caption:
          "On what share of the instances a solver is within a factor of the fastest. Up and left is better. " +
          "Inexact and failed solvers are left out.",
      };
    },
  },

  solved: {
    title: "Solved within time",
    choices: () => ({}),
    plot(problem) {
      const x = logAxis("time for one instance (log scale)", durationText, endsOf(problem, "solvedWithin"));
      return {
        ...stepPlot(problem, "solvedWithin", x, (time) => `within ${durationText(time)}`),
        caption: "A curve that ends below 100% has instances that it failed, did not finish or did not run.",
      };
    },
  },

  scatter: {
    title: "One solver against another",
    choices(problem) {
      const indices = [...solversOf(problem).keys()];
      const startingWith = (first) =>
        byName([...new Set([...first, ...indices])], (index) => problem.entrants[index].label);
      const rivals = [...problem.ranking, ...indices].filter((index) => index !== problem.baseline);
      return { x: startingWith([problem.baseline]), y: rivals.length > 0 ? startingWith(rivals) : [] };
    },
    plot(problem, { x, y }) {
      const sample = problem.sample.flatMap(({ name, times }) =>
        times.map((row) => ({ name, pair: [row[x], row[y]] })),
      );
      const tried = sample.filter(({ pair }) => !pair.includes(null));
      const edge = Math.max(problem.timeout, ...tried.flatMap(({ pair }) => pair), 1);
      const points = tried.map(({ name, pair }) => ({
        x: pair[0] || edge,
        y: pair[1] || edge,
        unsolved: pair.includes(0),
        tip: `${name}: ${pair.map((time) => (time ? durationText(time) : "unsolved")).join(" against ")}`,
      }));
      const datasets = withPoints([
        {
          label: "both solved",
          data: points.filter((point) => !point.unsolved),
          backgroundColor: `${COLOURS[0]}70`,
          borderWidth: 0,
          pointRadius: 2.5,
        },
        {
          label: "unsolved, drawn at the timeout",
          data: points.filter((point) => point.unsolved),
          borderColor: COLOURS[4],
          pointStyle: "crossRot",
          pointRadius: 4,
        },
      ]);
      const [across, up] = [x, y].map((index) => shortName(problem.entrants[index].label));
      const timeAxis = (name) =>
        logAxis(
          `${name} (log scale)`,
          durationText,
          points.flatMap((point) => [point.x, point.y]),
        );
      const { min, max } = timeAxis("");
      const coverage = sample.length < problem.instances ? `, of a random sample of ${rounded(sample.length)}` : "";
      return {
        datasets,
        guide: guideLine({ x: min, y: min }, { x: max, y: max }),
        x: timeAxis(across),
        y: timeAxis(up),
        caption: `Below the grey line ${up} is faster than ${across}. A point is an instance that both tried${coverage}.`,
      };
    },
  },
};
