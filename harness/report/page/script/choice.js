// What the reader has chosen. It lives in the address, so that a link, a reload and Back give the same view.
import { element, keepingFocus } from "./dom.js";

export const choice = {
  query: new URLSearchParams(location.search),
  isPrinting: false,
  /** Draws whatever depends on the choice. */
  redraw: () => {},

  get(key) {
    return this.query.get(key);
  },
  hides(solver) {
    return this.query.getAll("hide").includes(solver.label);
  },

  /** No values at all stand for the default. */
  set(key, values, redraw = this.redraw) {
    this.query.delete(key);
    for (const value of values) this.query.append(key, value);
    const address = new URL(location.href);
    address.search = this.query.toString();
    try {
      history.pushState(null, "", address);
    } catch {
      // A sandboxed frame has no address to change, and the choice still holds.
    }
    keepingFocus(redraw);
  },

  toggle(key, value) {
    const values = this.query.getAll(key);
    this.set(key, values.includes(value) ? values.filter((other) => other !== value) : [...values, value]);
  },

  followAddress() {
    const query = new URLSearchParams(location.search);
    if (query.toString() === this.query.toString()) return;
    this.query = query;
    keepingFocus(this.redraw);
  },
};

/** A problem as the reader has chosen to see it. Tables and charts are made from this alone. */
export function viewOf(problem) {
  const real = problem.solvers.filter(({ isVirtual }) => !isVirtual);
  const solvers = real.filter((solver) => !choice.hides(solver));
  const hasAllSolvers = solvers.length === real.length;
  const familyName = choice.get("family");
  const families = problem.families.filter(({ name }) => familyName === null || name === familyName);
  // The virtual best is that of all the solvers, so it goes when one is hidden.
  const shows = (index) => hasAllSolvers || solvers.includes(problem.solvers[index]);
  const baselines = problem.baselines.map((index) => problem.solvers[index]);
  return {
    problem,
    solvers,
    hasAllSolvers,
    shows,
    /** Those of `items` whose `solver` is shown. */
    shown: (items) => items.filter(({ solver }) => shows(solver)),
    familyName,
    showsFamilyOf: ({ family }) => familyName === null || family === familyName,
    families,
    workloads: families.flatMap(({ workloads }) => workloads),
    isEmpty: solvers.length === 0 || (familyName !== null && families.length === 0),
    results: (familyName !== null && families[0]?.view) || problem.whole,
    baseline: baselines.find(({ label }) => label === choice.get("baseline")) ?? baselines[0],
  };
}

export const openFolds = new Map();

/** A section that opens and closes, and stays as the reader left it. `content` is called once it is first needed. */
export function fold({ key, title, isOpen = false, isCostly = false, content }) {
  const open = choice.isPrinting || (openFolds.get(key) ?? isOpen);
  const details = element("details", { open }, element("summary", { dataset: { key } }, title));
  const fill = () => details.childElementCount === 1 && details.append(...content());
  if (open || !isCostly) fill();
  details.ontoggle = () => {
    if (details.isConnected && !choice.isPrinting) openFolds.set(key, details.open);
    if (details.open) fill();
  };
  return details;
}
