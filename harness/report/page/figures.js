// Puts charts on the page with their controls, and saves them as files.

Chart.defaults.font.family = "Helvetica, Arial, sans-serif";
Chart.defaults.color = "#1c232b";
Chart.defaults.animation = false;

/** Strings among `children` become text, never markup. */
function element(name, properties = {}, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

/** A labelled list of `choices`, which calls `choose` with one. */
function chooser(label, choices, choose) {
  const options = choices.map(({ name }) => element("option", {}, shortName(name)));
  const select = element("select", { name: label, onchange: () => choose(choices[select.selectedIndex]) }, ...options);
  return element("label", {}, `${label} `, select);
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** One kind of chart for one problem, with what the reader has chosen. */
class Figure {
  constructor(problem, kind) {
    Object.assign(this, { problem, kind: CHARTS[kind], id: `${problem.name}-${kind}` });
    this.choices = this.kind.choices(problem);
    this.chosen = mapValues(this.choices, (choices) => choices[0]);
    this.hidden = new Set();
  }

  static allFor(problem) {
    const figures = Object.keys(CHARTS).map((kind) => new Figure(problem, kind));
    return figures.filter((figure) => Object.values(figure.chosen).every(Boolean));
  }

  plot() {
    return this.kind.plot(
      this.problem,
      mapValues(this.chosen, (choice) => choice.value),
    );
  }

  static configuration({ datasets, guide, x, y }, options = {}, plugins = {}) {
    const labels = { usePointStyle: true, boxHeight: 7, filter: (item) => item.text !== "" };
    const tooltip = {
      filter: (item) => item.raw.tip,
      callbacks: { title: () => "", label: (item) => `${item.dataset.label}: ${item.raw.tip}` },
    };
    return {
      type: "scatter",
      data: { datasets: guide ? [...datasets, guide] : datasets },
      options: {
        scales: { x, y },
        ...options,
        plugins: { legend: { position: "bottom", labels }, tooltip, ...plugins },
      },
      plugins: [errorBars],
    };
  }

  /** The chart on a sheet of its own, without the series that the reader has hidden, as a data URL. */
  saved(format) {
    const plot = this.plot();
    plot.datasets = plot.datasets.filter((series) => !this.hidden.has(series.label));
    const subject = [this.problem.name, ...(this.chosen.family ? [shortName(this.chosen.family.name)] : [])].join(", ");
    const configuration = Figure.configuration(
      plot,
      {
        responsive: false,
        devicePixelRatio: format === "png" ? 3 : 1,
        layout: { padding: { left: 8, right: 16, bottom: 4 } },
      },
      {
        title: {
          display: true,
          text: `${this.kind.title}: ${subject}`,
          font: { size: 15 },
          padding: { top: 10, bottom: 2 },
        },
        subtitle: { display: true, text: this.problem.machine, color: GREY, padding: { bottom: 10 } },
      },
    );
    configuration.plugins.push({
      id: "paper",
      beforeDraw({ ctx, width, height }) {
        ctx.fillStyle = "#ffffff";
        ctx.fillRect(0, 0, width, height);
      },
    });
    const canvas = element("canvas", { width: 780, height: 480 });
    const svg = recordAsSvg(canvas.getContext("2d"));
    const chart = new Chart(canvas, configuration);
    const url =
      format === "png"
        ? canvas.toDataURL()
        : `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    chart.destroy();
    return url;
  }

  show(parent) {
    const canvas = element("canvas", { role: "img", ariaLabel: `${this.kind.title} for ${this.problem.name}` });
    const caption = element("figcaption", { className: "aside" });
    const draw = () => {
      Chart.getChart(canvas)?.destroy();
      this.hidden.clear();
      const plot = this.plot();
      caption.textContent =
        plot.datasets.length > 0 ? plot.caption : "No instance here has the times that this chart needs.";
      if (plot.datasets.length === 0) return;
      const configuration = Figure.configuration(plot, { maintainAspectRatio: false });
      configuration.options.plugins.legend.onClick = (event, item, legend) => {
        if (!this.hidden.delete(item.text)) this.hidden.add(item.text);
        Chart.defaults.plugins.legend.onClick(event, item, legend);
      };
      new Chart(canvas, configuration);
    };
    const choosers = Object.entries(this.choices).map(([label, choices]) =>
      chooser(label, choices, (choice) => {
        this.chosen[label] = choice;
        draw();
      }),
    );
    const savers = ["svg", "png"].map((format) =>
      element(
        "button",
        {
          onclick: () => element("a", { href: this.saved(format), download: `${this.id}.${format}` }).click(),
        },
        `Save ${format.toUpperCase()}`,
      ),
    );
    parent.append(
      element(
        "figure",
        { id: this.id },
        element("h3", {}, this.kind.title),
        element("div", { className: "controls" }, ...choosers, ...savers),
        element("div", { className: "plot" }, canvas),
        caption,
      ),
    );
    draw();
  }
}

function showFigures(problem, parent) {
  for (const figure of Figure.allFor(problem)) figure.show(parent);
}

/** Serves scripts/save-chart: the page becomes the chart that `request` names, or else the reason why not. */
function saveForScript(problems, request) {
  const pick = (what, wanted, candidates, nameOf) => {
    const found = candidates.find((candidate) => nameOf(candidate) === wanted);
    if (found) return found;
    throw new Error(`there is no ${what} '${wanted}'; there are: ${candidates.map(nameOf).join("; ") || "none"}`);
  };
  let reply;
  try {
    const figures = problems.flatMap(Figure.allFor);
    const figure = pick("chart", request.get("save"), figures, ({ id }) => id);
    for (const [label, name] of [...request].filter(([key]) => !["save", "format"].includes(key))) {
      pick("choice", label, Object.keys(figure.choices), String);
      figure.chosen[label] = pick(label, name, figure.choices[label], (choice) => choice.name);
    }
    if (figure.plot().datasets.length === 0) throw new Error("no instance has the times that this chart needs");
    reply = element("output", { id: "saved" }, figure.saved(request.get("format")));
  } catch (error) {
    reply = element("output", { id: "refused" }, error.message);
  }
  document.body.replaceChildren(reply);
}
