// The page's one filter, and the drawing of the page whenever the reader's choice changes.
//
// Every figure, winner and verdict comes ready from figures.cpp and cards.cpp. These scripts only pick and show them.
import { failuresGallery, showLinkedCard, slowestGallery } from "./cards.js";
import { choice, fold, viewOf } from "./choice.js";
import { aside, chooser, distinct, element, filled } from "./dom.js";
import { Figure, saveForScript } from "./figures.js";
import { PREFERS_DARK, applyTheme, dressSolvers, solverSwitch, theme } from "./looks.js";
import { sizeTables, solverTable, verdictGrid, winnerMap, workTables } from "./tables.js";

function solverSwitches(solvers) {
  const setter = (text, hidden) =>
    element(
      "button",
      { className: "link", dataset: { key: `hide ${text}` }, onclick: () => choice.set("hide", hidden) },
      text,
    );
  const switches = element(
    "div",
    { className: "legend" },
    ...solvers.map((solver) => solverSwitch(solver, "filter")),
    setter("all", []),
    setter(
      "none",
      solvers.map(({ label }) => label),
    ),
  );
  return element(
    "div",
    { className: "row", role: "group", ariaLabel: "solvers" },
    element("b", {}, "solvers"),
    switches,
  );
}

/** The first of `names` stands for no choice. */
function settingChooser(key, names) {
  const choose = (name) => choice.set(key, name === names[0] ? [] : [name]);
  return chooser({ label: key, key, names, chosen: choice.get(key) ?? names[0], choose });
}

function filterPanel(problems) {
  const real = problems.flatMap((problem) => problem.solvers).filter(({ isVirtual }) => !isVirtual);
  const solvers = [...new Map(real.map((solver) => [solver.label, solver])).values()];
  const families = problems.flatMap((problem) => problem.families).map(({ name }) => name);
  const baselines = problems.flatMap((problem) => problem.baselines.map((index) => problem.solvers[index].label));
  const content = () => [
    ...(solvers.length > 1 ? [solverSwitches(solvers)] : []),
    element(
      "div",
      { className: "controls" },
      settingChooser("family", distinct(["all families", ...families, ...choice.query.getAll("family")])),
      settingChooser("baseline", ["the run's own", ...distinct(baselines)]),
      settingChooser("theme", ["system", "light", "dark"]),
    ),
  ];
  const hidden = solvers.filter((solver) => choice.hides(solver)).length;
  const limits = [
    hidden > 0 && `${hidden} of ${solvers.length} solvers hidden`,
    choice.get("family") !== null && `only ${choice.get("family")}`,
  ].filter(Boolean);
  const title =
    limits.length > 0 ? `Filter: ${limits.join(", ")}. All that is above it stays of the whole run.` : "Filter";
  return fold({ key: "filter", title, isOpen: innerWidth > 700, content });
}

/** What stands above a problem's main table. */
function preambleOf(view) {
  const { problem, baseline, results } = view;
  if (view.isEmpty) return [aside("The filter hides all of this problem.")];
  const asked = choice.get("baseline");
  const scope = view.hasAllSolvers ? "" : ", hidden solvers included";
  return [
    results.lead && element("p", { className: "verdict-on-view" }, `On ${view.familyName}${scope}: ${results.lead}`),
    aside(
      "Speed-ups are over ",
      element("b", {}, baseline.label),
      !view.shows(baseline.index) && ", though it is hidden",
      asked !== null && asked !== baseline.label ? `. The page has none over ${asked} for this problem. ` : ". ",
      view.hasAllSolvers && results === problem.whole && problem.checks,
    ),
  ];
}

function drawProblem({ section, figures }, view) {
  const part = (name) => section.querySelector(`:scope > .${name}`);
  const unlessEmpty = (partsOf) => (view.isEmpty ? [] : partsOf(view));
  filled(part("preamble"), ...preambleOf(view));
  filled(part("scrolls"), ...unlessEmpty(() => solverTable(view).children));
  filled(part("work"), ...unlessEmpty(workTables));
  for (const figure of figures) figure.draw(view);
  filled(part("winners"), ...unlessEmpty(winnerMap));
  filled(part("sizes"), ...unlessEmpty(sizeTables));
}

function showPage(problems, verdicts) {
  const sections = [...document.querySelectorAll("section.problem")].map((section, index) => {
    const figures = Figure.allFor(problems[index]);
    section.querySelector(".figures").append(...figures.map(({ node }) => node));
    return { section, figures };
  });
  const fillGallery = (name, partsOf) => {
    const node = document.querySelector(`#${name} > .gallery`);
    if (node) filled(node, ...partsOf());
  };
  fillGallery("verdicts", () => verdictGrid(verdicts));
  choice.redraw = () => {
    applyTheme();
    const views = problems.map(viewOf);
    filled(document.getElementById("filter"), problems.length > 0 && filterPanel(problems));
    fillGallery("failures", () => failuresGallery(problems));
    fillGallery("slowest", () => slowestGallery(views));
    views.forEach((view, index) => drawProblem(sections[index], view));
  };
  // Paper is light, and has nothing to click open.
  addEventListener("beforeprint", () => Object.assign(choice, { isPrinting: true }).redraw());
  addEventListener("afterprint", () => Object.assign(choice, { isPrinting: false }).redraw());
  PREFERS_DARK.addEventListener("change", choice.redraw);
  addEventListener("popstate", () => choice.followAddress());
  addEventListener("hashchange", showLinkedCard);
  choice.redraw();
  showLinkedCard();
}

const { problems, verdicts, ticks, machine } = JSON.parse(document.getElementById("page-data").textContent);
for (const problem of problems) {
  Object.assign(problem, { ticks, machine });
  problem.solvers.forEach((solver, index) => (solver.index = index));
  for (const workload of problem.families.flatMap(({ workloads }) => workloads)) workload.whole ??= workload.sizes[0];
}
dressSolvers(problems);
if (location.hash.startsWith("#save=")) {
  Chart.defaults.color = theme.ink;
  saveForScript(problems, new URLSearchParams(location.hash.slice(1)));
} else {
  showPage(problems, verdicts);
}
