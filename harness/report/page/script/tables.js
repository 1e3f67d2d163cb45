// The page's tables. A cell has a `text`, and perhaps a `value` to sort by, a `detail` to go with it, or a `node`.
import { choice, fold } from "./choice.js";
import { aside, chooser, distinct, element } from "./dom.js";
import { colourOf, theme } from "./looks.js";

const ALPHABET = new Intl.Collator("en", { numeric: true });
const BLANK = { text: "" };
const MOST_ROWS_IN_CLOSED_TABLE = 300;
// More would not fit across a sheet of paper.
const MOST_DENSITIES_ABREAST = 7;
const MOST_TESTS_ABREAST = 20;

const inRunsOf = (length, items) =>
  Array.from({ length: Math.ceil(items.length / length) }, (_, run) => items.slice(run * length, (run + 1) * length));

const scrollingTable = (headings, body) =>
  element(
    "div",
    { className: "scrolls" },
    element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body),
  );

/** Empty cells stay last. */
function sortedRows(rows, column, direction) {
  const lacksValue = (row) => (row[column].value ?? null) === null;
  const byValue = (left, right) =>
    lacksValue(left) - lacksValue(right) || direction * (left[column].value - right[column].value) || 0;
  const byText = (left, right) => direction * ALPHABET.compare(left[column].text, right[column].text);
  return [...rows].sort(rows.every(lacksValue) ? byText : byValue);
}

/** A heading has a `text`, and may be `numeric`. Columns with no text in any row are left out. */
export function sortableTable(key, headings, rows) {
  // In the address it is a heading's text, after a plus for a rising order or a minus for a falling one.
  const orderKey = `sort.${key}`;
  const columns = [...headings.keys()].filter((column) => rows.some((row) => row[column].text));
  const classOf = (column) => (headings[column].numeric ? "n" : "");
  const cellOf = ({ text, detail, node }, column) =>
    element("td", { className: classOf(column) }, node ?? text, detail && " ", detail && element("small", {}, detail));
  const body = element("tbody");
  const fill = () => {
    const order = choice.get(orderKey) ?? "";
    const sorted = columns.find((column) => headings[column].text === order.slice(1));
    const isFalling = order.startsWith("-");
    heads.forEach((head, place) => {
      head.ariaSort = columns[place] !== sorted ? null : isFalling ? "descending" : "ascending";
    });
    body.replaceChildren();
    for (const row of sorted === undefined ? rows : sortedRows(rows, sorted, isFalling ? -1 : 1)) {
      body.append(element("tr", {}, ...columns.map((column) => cellOf(row[column], column))));
    }
  };
  const heads = columns.map((column) => {
    const { text } = headings[column];
    const onclick = () => choice.set(orderKey, [(choice.get(orderKey) === `+${text}` ? "-" : "+") + text], fill);
    // Chromium repeats no button on a later sheet of paper.
    const content = choice.isPrinting ? text : element("button", { onclick }, text);
    return element("th", { scope: "col", className: classOf(column) }, content);
  });
  fill();
  return scrollingTable(heads, body);
}

/** The speed-up comes first, so that a narrow screen shows it. */
function figureHeadings({ problem }) {
  const headingOf = (name) => problem.metrics.find((metric) => metric.name === name).heading;
  return [problem.speedupHeading, "pairs", ...problem.columns.map(headingOf)].map((text) => ({ text, numeric: true }));
}

function figureCells({ problem, baseline }, row) {
  const speedup = row.over[baseline.index];
  return [speedup, speedup.pairs ?? BLANK, ...problem.columns.map((name) => row.figures[name] ?? BLANK)];
}

function solverRows(view, slice) {
  return view.shown(slice.rows).map((row) => {
    const { label, remark } = view.problem.solvers[row.solver];
    return [{ text: label + remark }, ...figureCells(view, row)];
  });
}

export const solverTable = (view) =>
  sortableTable(view.problem.name, [{ text: "solver" }, ...figureHeadings(view)], solverRows(view, view.results.slice));

/** The `row` of the best solver that is shown and can win, all the `leaders`, and a `text` that names them. */
function winnerIn(view, slice) {
  const row = view.shown(slice.rows).find(({ level }) => level);
  if (!row) return { leaders: [], text: "none" };
  const leaders = [row.solver, ...row.level.filter(view.shows)].map((index) => view.problem.solvers[index]);
  const lead = leaders.length === 1 ? "" : row.unsure?.some(view.shows) ? "unsure: " : "tie: ";
  const names = leaders.map(({ name }) => name);
  return { row, leaders, text: lead + (names.length > 3 ? [...names.slice(0, 2), "…"] : names).join(", ") };
}

/** Folds with a row for each size's winner, and for every solver at each size. */
export function sizeTables(view) {
  const sizes = view.workloads.flatMap((workload) => workload.sizes.map((slice) => ({ workload, slice })));
  const tableOf = (title, firstHeading, mostRowsOfSize, rowsOf) => {
    const key = `${view.problem.name} ${title}`;
    const headings = [{ text: "group" }, { text: firstHeading }, ...figureHeadings(view)];
    const rows = () =>
      sizes.flatMap(({ workload, slice }, place) =>
        rowsOf(slice).map((row) => [{ text: workload.name, detail: slice.size, value: place }, ...row]),
      );
    const isCostly = sizes.length * mostRowsOfSize > MOST_ROWS_IN_CLOSED_TABLE;
    const isOpen = choice.get(`sort.${key}`) !== null;
    return fold({ key, title, isOpen, isCostly, content: () => [sortableTable(key, headings, rows())] });
  };
  const winnerRows = (slice) => {
    const { row, text } = winnerIn(view, slice);
    return [[{ text }, ...(row ? figureCells(view, row) : figureHeadings(view).map(() => BLANK))]];
  };
  return [
    tableOf("Winner at each size", "winner", 1, winnerRows),
    tableOf("Every solver at each size", "solver", view.solvers.length, (slice) => solverRows(view, slice)),
  ];
}

/** The tables that go beyond time, as folds. */
export function workTables(view) {
  const againstShown = (row) => (row.otherwise && !view.shows(row.against) ? againstShown(row.otherwise) : row);
  return view.results.tables.map(({ title, note, headings, rows, isOpen }) => {
    const shown = view.shown(rows).map((row) => againstShown(row).cells);
    const key = `${view.problem.name} ${title}`;
    const content = () => [sortableTable(key, headings, shown), ...(note ? [aside(note)] : [])];
    return shown.length > 0 && fold({ key, title, isOpen: isOpen || choice.get(`sort.${key}`) !== null, content });
  });
}

function winnerCell(view, slice) {
  if (!slice) return element("td");
  const { row, leaders, text } = winnerIn(view, slice);
  const cell = element("td", { title: leaders.map(({ label }) => label).join(", ") }, text);
  cell.style.background = `${leaders.length === 1 ? colourOf(leaders[0]) : theme.grey}38`;
  if (!row) return cell;
  const speedup = row.solver !== view.baseline.index && row.over[view.baseline.index].text;
  cell.append(element("small", {}, row.figures.time.text, speedup ? `, ${speedup} ${view.baseline.name}` : null));
  return cell;
}

/** A row for each family and a column for each density, over all sizes or at one. */
export function winnerMap(view) {
  const key = `${view.problem.name}-winners.size`;
  const slices = view.workloads.flatMap(({ sizes }) => sizes).sort((left, right) => left.cells - right.cells);
  const sizes = ["all", ...distinct(slices.map(({ size }) => size))];
  const chosen = sizes.includes(choice.get(key)) ? choice.get(key) : "all";
  const sliceOf = (workload) =>
    chosen === "all" ? workload?.whole : workload?.sizes.find(({ size }) => size === chosen);

  const tableOf = (densities) => {
    const headings = densities.map((density) => (density === null ? "any density" : `density ${density}`));
    const rows = view.families.flatMap(({ name, workloads }) => {
      const row = densities.map((density) => sliceOf(workloads.find((workload) => workload.density === density)));
      if (!row.some(Boolean)) return [];
      return element("tr", {}, element("th", { scope: "row" }, name), ...row.map((slice) => winnerCell(view, slice)));
    });
    const heads = ["family", ...headings].map((text) => element("th", { scope: "col" }, text));
    return scrollingTable(heads, element("tbody", {}, ...rows));
  };
  const densities = distinct(view.workloads.filter(sliceOf).map(({ density }) => density));
  densities.sort((left, right) => left - right);
  const sizeChooser = chooser({ label: "size", key, names: sizes, chosen, choose: (size) => choice.set(key, [size]) });
  return [
    element("h3", {}, "Winner by family and density"),
    element("div", { className: "controls" }, sizeChooser),
    ...inRunsOf(MOST_DENSITIES_ABREAST, densities).map(tableOf),
  ];
}

/** The grid of programs by tests. */
export function verdictGrid({ tests, programs, words, note }) {
  const markOf = (letter) => (letter === "." ? "✓" : letter);
  const cellOf = ({ label, letters }, test) => {
    const word = words[letters[test]];
    const title = `${label} on ${tests[test]}: ${word}`;
    return element("td", { className: "mark", title, dataset: { word } }, markOf(letters[test]));
  };
  const tableOf = (places, run) => {
    const totals = Object.entries(run === 0 ? { verdict: "verdict", passed: "passed", mostCpu: "most CPU" } : {});
    const headings = [
      element("th", { scope: "col" }, "program"),
      ...totals.map(([name, heading]) => element("th", { scope: "col", className: `total-${name}` }, heading)),
      ...places.map((test) =>
        element(
          "th",
          { scope: "col", className: "test", dataset: { number: test + 1 } },
          element("span", {}, tests[test]),
        ),
      ),
    ];
    const rows = programs.map((program) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, program.label),
        ...totals.map(([name]) => element("td", { className: `total-${name}` }, program[name])),
        ...places.map((test) => cellOf(program, test)),
      ),
    );
    return scrollingTable(headings, element("tbody", {}, ...rows));
  };
  const key = Object.entries(words).flatMap(([letter, word]) => (letter === " " ? [] : `${markOf(letter)} ${word}`));
  const numbered = tests.map((name, test) => `${test + 1}\u00a0${name}`).join(", ");
  return [
    ...inRunsOf(MOST_TESTS_ABREAST, [...tests.keys()]).map(tableOf),
    aside(`${key.join(", ")}. ${note}`),
    element("p", { className: "aside on-paper" }, `Tests: ${numbered}.`),
  ];
}
