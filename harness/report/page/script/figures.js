// Puts charts on the page with their controls and legends, and saves them as files.
import { allPoints, pointExtras } from "./axes.js";
import { CHARTS } from "./charts.js";
import { choice, viewOf } from "./choice.js";
import { chooser, distinct, element, filled, mapValues, shortNames, shownIf } from "./dom.js";
import { solverSwitch, swatchOf, theme } from "./looks.js";
import { recordAsSvg } from "./svg_recorder.js";

Chart.defaults.font.family = "Helvetica, Arial, sans-serif";
Chart.defaults.animation = false;

function chartConfiguration({ datasets, guide, x, y }, options, plugins) {
  const tooltip = {
    filter: (item) => item.raw.tip,
    callbacks: { title: () => "", label: (item) => `${item.dataset.label}: ${item.raw.tip}` },
  };
  return {
    type: "scatter",
    data: { datasets: guide ? [...datasets, guide] : datasets },
    options: { scales: { x, y }, ...options, plugins: { legend: { display: false }, tooltip, ...plugins } },
    plugins: [pointExtras],
  };
}

/** The chart as the page shows it, on a sheet with its title, legend and machine, as a data URL. */
function savedChart(figure, format) {
  const plot = figure.plot();
  const family = figure.chosen.family?.name;
  const subject = [figure.problem.name, ...(family ? shortNames([family]).values() : [])].join(", ");
  const configuration = chartConfiguration(
    plot,
    {
      responsive: false,
      devicePixelRatio: format === "png" ? 3 : 1,
      layout: { padding: { left: 8, right: 16, bottom: 4 } },
    },
    {
      legend: {
        position: "bottom",
        maxHeight: Infinity,
        labels: { usePointStyle: true, boxHeight: 7, filter: (item) => item.text !== "" },
      },
      title: { display: true, text: `${plot.title}: ${subject}`, font: { size: 15 }, padding: { top: 10, bottom: 2 } },
      subtitle: { display: true, text: figure.problem.machine, color: theme.grey, padding: { bottom: 10 } },
    },
  );
  configuration.plugins.push({
    id: "paper",
    beforeDraw({ ctx, width, height }) {
      ctx.fillStyle = theme.paper;
      ctx.fillRect(0, 0, width, height);
    },
  });
  const legendWidth = plot.datasets.reduce((width, { label }) => width + 30 + 7 * label.length, 0);
  const legendHeight = 22 * Math.ceil(legendWidth / 600);
  const canvas = element("canvas", { width: 780, height: Math.max(400, plot.leastHeight ?? 0) + 58 + legendHeight });
  const svg = recordAsSvg(canvas.getContext("2d"));
  const chart = new Chart(canvas, configuration);
  const url =
    format === "png"
      ? canvas.toDataURL()
      : `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  chart.destroy();
  return url;
}

/** One kind of chart for one problem. Its element stays in place while the choice changes, and so does the page. */
export class Figure {
  constructor(problem, kind) {
    Object.assign(this, { problem, kind: CHARTS[kind], id: `${problem.name}-${kind}` });
    this.node = element("figure", { id: this.id });
    this.canvas = element("canvas", { role: "img" });
    this.frame = element("div", { className: "plot" }, this.canvas);
    this.above = element("div");
    this.below = element("div");
    this.caption = element("figcaption", { className: "aside" });
    this.node.append(this.above, this.frame, this.below, this.caption);
  }

  static allFor = (problem) => Object.keys(CHARTS).map((kind) => new Figure(problem, kind));

  /** Returns whether the view has anything for it. */
  follow(view) {
    this.view = view;
    if (view.isEmpty) return false;
    this.choices = this.kind.choices(view);
    this.chosen = mapValues(
      this.choices,
      (all, label) => all.find(({ name }) => name === choice.get(`${this.id}.${label}`)) ?? all[0],
    );
    return Object.values(this.chosen).every(Boolean);
  }

  plot() {
    return {
      title: this.kind.title,
      ...this.kind.plot(
        this.view,
        mapValues(this.chosen, ({ value }) => value),
      ),
    };
  }

  set(label, value) {
    choice.set(`${this.id}.${label}`, [value], () => this.draw(this.view));
  }

  controls() {
    const choosers = Object.entries(this.choices).map(([label, all]) => {
      const names = all.map(({ name }) => name);
      return chooser({
        label,
        key: `${this.id}.${label}`,
        names,
        chosen: this.chosen[label].name,
        choose: (name) => this.set(label, name),
      });
    });
    const savers = ["svg", "png"].map((format) => {
      const onclick = () => element("a", { href: savedChart(this, format), download: `${this.id}.${format}` }).click();
      return element("button", { onclick }, `Save ${format.toUpperCase()}`);
    });
    return element("div", { className: "controls" }, ...choosers, element("span", { className: "savers" }, ...savers));
  }

  /** A hidden solver keeps its place, so that it can be brought back. */
  legend({ datasets }) {
    const hasSolvers = datasets.length === 0 || datasets.some(({ solverLabel }) => solverLabel !== undefined);
    const switches = this.problem.solvers.map((solver) => {
      const series = datasets.find(({ solverLabel }) => solverLabel === solver.label);
      return hasSolvers && (series || choice.hides(solver)) && solverSwitch(solver, this.id, series?.label);
    });
    const others = datasets.filter(({ solverLabel }) => solverLabel === undefined);
    return element(
      "div",
      { className: "legend" },
      ...switches,
      ...others.map((series) => element("span", {}, swatchOf(series), series.label)),
    );
  }

  /** For a plot whose points are instances: the ways to one that need no mouse, and the card of the one picked. */
  picking({ datasets, shortcuts, cardOf }) {
    const buttons = shortcuts.map(({ text, instance }, place) =>
      element("button", { dataset: { key: `${this.id} ${place}` }, onclick: () => this.set("point", instance) }, text),
    );
    const picked = allPoints(datasets).find(({ instance }) => String(instance) === choice.get(`${this.id}.point`));
    return [element("div", { className: "controls" }, ...buttons), picked && cardOf(picked.instance)];
  }

  draw(view) {
    Chart.getChart(this.canvas)?.destroy();
    if (shownIf(this.follow(view), this.node).hidden) return;
    const plot = this.plot();
    const hasPoints = plot.datasets.length > 0;
    filled(this.above, element("h3", {}, plot.title), this.controls());
    filled(this.below, this.legend(plot), ...(plot.cardOf ? this.picking(plot) : []));
    this.caption.textContent = hasPoints
      ? plot.caption.filter(Boolean).join(" ")
      : "Nothing shown has the figures that this chart needs.";
    this.canvas.ariaLabel = `${plot.title} for ${this.problem.name}`;
    this.frame.style.minHeight = `${plot.leastHeight ?? 0}px`;
    if (shownIf(hasPoints, this.frame).hidden) return;
    const onClick = (event, _, chart) => {
      const [nearest] = chart.getElementsAtEventForMode(event, "nearest", { intersect: false }, false);
      const instance = nearest && chart.data.datasets[nearest.datasetIndex].data[nearest.index].instance;
      // Chart.js goes on with the event afterwards, so the chart must outlive it.
      if (instance !== undefined) queueMicrotask(() => this.set("point", instance));
    };
    new Chart(this.canvas, chartConfiguration(plot, { maintainAspectRatio: false, ...(plot.cardOf && { onClick }) }));
  }
}

/** For scripts/save-chart: the page becomes the chart that `request` names, or else the reason why not. */
export function saveForScript(problems, request) {
  const pick = (what, wanted, candidates, nameOf) => {
    const found = candidates.find((candidate) => nameOf(candidate) === wanted);
    if (found) return found;
    throw new Error(
      `there is no ${what} '${wanted}'; there are: ${distinct(candidates.map(nameOf)).join("; ") || "none"}`,
    );
  };
  let reply;
  try {
    const solvers = problems.flatMap((problem) => problem.solvers);
    for (const name of [...choice.query.getAll("hide"), ...choice.query.getAll("baseline")]) {
      pick("solver", name, solvers, ({ label }) => label);
    }
    const baselines = problems.flatMap((problem) => problem.baselines.map((index) => problem.solvers[index].label));
    for (const name of choice.query.getAll("baseline")) pick("baseline on this page", name, baselines, String);
    const figures = problems.flatMap((problem) =>
      Figure.allFor(problem).filter((figure) => figure.follow(viewOf(problem))),
    );
    const figure = pick("chart", request.get("save"), figures, ({ id }) => id);
    for (const [label, name] of [...request].filter(([key]) => !["save", "format"].includes(key))) {
      pick("choice", label, Object.keys(figure.choices), String);
      figure.chosen[label] = pick(label, name, figure.choices[label], (offered) => offered.name);
    }
    if (figure.plot().datasets.length === 0) throw new Error("no instance has the figures that this chart needs");
    reply = element("output", { id: "saved" }, savedChart(figure, request.get("format")));
  } catch (error) {
    reply = element("output", { id: "refused" }, error.message);
  }
  document.body.replaceChildren(reply);
}
