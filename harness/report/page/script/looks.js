// The theme, and the look of each solver, which is the same in every chart of every problem.
import { choice } from "./choice.js";
import { distinct, element, shortNames } from "./dom.js";

// The first seven are Okabe and Ito's, which colour-blind readers can tell apart. Shapes differ too, for print in grey.
const THEMES = {
  light: {
    colours: ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#000000", "#882255"],
    ink: "#1c232b",
    paper: "#ffffff",
    grid: "#e8ebee",
    grey: "#7a838c",
  },
  dark: {
    colours: ["#2f8fd0", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#9ad6f8", "#ffffff", "#f0e442"],
    ink: "#e3e8ed",
    paper: "#14181d",
    grid: "#2a313a",
    grey: "#97a1ab",
  },
};
const SHAPES = { circle: "●", triangle: "▲", rect: "■", rectRot: "◆" };
const DASHES = [[], [7, 3], [2, 2]];
export const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");

export let theme = THEMES.light;

export function applyTheme() {
  const asked = choice.get("theme");
  const isDark = !choice.isPrinting && (asked === "dark" || (asked !== "light" && PREFERS_DARK.matches));
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  theme = isDark ? THEMES.dark : THEMES.light;
  Chart.defaults.color = theme.ink;
}

/** The look with that colour, where so many others have it already. */
function lookAt(colour, round) {
  const shapes = Object.keys(SHAPES);
  return { colour, shape: shapes[(colour + round) % shapes.length], dash: DASHES[round % DASHES.length] };
}

/** A look for each of a row of things that are not solvers. */
export const lookAtPlace = (place) =>
  lookAt(place % THEMES.light.colours.length, Math.floor(place / THEMES.light.colours.length));

/** Gives each solver a `look` and a short `name`. Two that meet in a problem share a colour only if none is left. */
export function dressSolvers(problems) {
  const realIn = (problem) => problem.solvers.filter(({ isVirtual }) => !isVirtual);
  const solvers = problems.flatMap(realIn);
  const names = shortNames(solvers.map(({ label }) => label));
  const looks = new Map();
  for (const label of distinct(solvers.map((solver) => solver.label))) {
    const met = problems
      .map((problem) => realIn(problem).map((solver) => solver.label))
      .filter((all) => all.includes(label));
    const uses = THEMES.light.colours.map(() => 0);
    for (const other of distinct(met.flat())) if (looks.has(other)) ++uses[looks.get(other).colour];
    const round = Math.min(...uses);
    const usesOnPage = (candidate) => [...looks.values()].filter((look) => look.colour === candidate).length;
    const [colour] = [...uses.keys()]
      .filter((one) => uses[one] === round)
      .sort((left, right) => usesOnPage(left) - usesOnPage(right));
    looks.set(label, lookAt(colour, round));
  }
  for (const solver of solvers) Object.assign(solver, { look: looks.get(solver.label), name: names.get(solver.label) });
}

export const colourOf = (solver) => (solver.look ? theme.colours[solver.look.colour] : theme.grey);

/** A solver's Chart.js dataset. A `partial` point is hollow. */
export function seriesOf(solver, data) {
  const colour = colourOf(solver);
  return {
    label: (solver.name ?? solver.label) + (solver.remark ?? ""),
    solverLabel: solver.isVirtual ? undefined : solver.label,
    data,
    showLine: true,
    borderColor: colour,
    backgroundColor: colour,
    pointBackgroundColor: ({ raw }) => (raw?.partial ? theme.paper : colour),
    borderWidth: 2,
    borderDash: solver.look?.dash ?? [3, 3],
    pointStyle: solver.look?.shape ?? "line",
    pointRadius: 4,
    clip: 6,
    segment: {}, // Keeps Chart.js from drawing through a Path2D, which recordAsSvg cannot read.
  };
}

/** The mark of a dataset, for a legend. */
export function swatchOf({ borderColor, pointStyle, borderDash = [] }) {
  const swatch = element(
    "span",
    { className: "swatch", ariaHidden: "true" },
    SHAPES[pointStyle] ?? (pointStyle === "crossRot" ? "×" : ""),
  );
  swatch.style.color = borderColor;
  if (borderDash.length > 0) swatch.dataset.dash = borderDash[0] > 3 ? "dashed" : "dotted";
  return swatch;
}

/** Shows or hides the solver on the whole page. */
export function solverSwitch(solver, key, text = solver.name) {
  return element(
    "button",
    {
      className: "switch",
      title: solver.label,
      ariaPressed: String(!choice.hides(solver)),
      dataset: { key: `${key} ${solver.label}` },
      onclick: () => choice.toggle("hide", solver.label),
    },
    swatchOf(seriesOf(solver, [])),
    text,
  );
}
