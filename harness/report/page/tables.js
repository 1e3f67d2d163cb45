// Sorting of tables, and the map of winners.

/** A click on a heading sorts by its column, and a second one reverses that. Empty entries stay last. */
function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  const alphabet = new Intl.Collator("en", { numeric: true });
  headings.forEach((heading, column) =>
    heading.addEventListener("click", () => {
      const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");
      const rows = [...table.tBodies[0].rows];
      const keyOf = (row) => row.cells[column].dataset.key;
      if (rows.some(keyOf)) {
        rows.sort((left, right) => !keyOf(left) - !keyOf(right) || direction * (keyOf(left) - keyOf(right)));
      } else {
        rows.sort(
          (left, right) =>
            direction * alphabet.compare(left.cells[column].textContent, right.cells[column].textContent),
        );
      }
      table.tBodies[0].replaceChildren(...rows);
    }),
  );
}

function winnerEntry(problem, slice) {
  if (!slice) return element("td");
  const [first] = slice.leaders;
  const entry = element("td", {}, shortName(slice.winner));
  entry.title = slice.leaders.map((index) => problem.entrants[index].label).join(", ");
  entry.style.background = `${slice.leaders.length === 1 ? seriesOf(problem, first, []).borderColor : GREY}30`;
  const score = slice.scores[first];
  if (score) {
    const margin =
      first !== problem.baseline && score.speedup ? `, ${factorText(score.speedup)} ${baselineOf(problem)}` : "";
    entry.append(element("small", {}, durationText(score.median) + margin));
  }
  return entry;
}

/** A row for each family and a column for each density, over all sizes or at one. */
function showWinners(problem, parent) {
  const distinct = (values) => [...new Set(values)];
  const families = distinct(problem.workloads.map(({ family }) => family));
  const densities = distinct(problem.workloads.map(({ density }) => density)).sort((left, right) => left - right);
  const slices = problem.workloads.flatMap(({ sizes }) => sizes).sort((left, right) => left.cells - right.cells);
  const sizes = [{ name: "all", value: null }, ...byName(distinct(slices.map(({ size }) => size)), String)];
  const table = element("table");
  const fill = ({ value: size }) => {
    const sliceAt = (family, density) => {
      const workload = problem.workloads.find(
        (candidate) => candidate.family === family && candidate.density === density,
      );
      return size === null ? workload?.whole : workload?.sizes.find((slice) => slice.size === size);
    };
    const headings = [
      "family",
      ...densities.map((density) => (density === null ? "density unknown" : `density ${density}`)),
    ];
    table.replaceChildren(
      element("thead", {}, element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)))),
      element(
        "tbody",
        {},
        ...families.map((family) =>
          element(
            "tr",
            {},
            element("th", { scope: "row" }, family),
            ...densities.map((density) => winnerEntry(problem, sliceAt(family, density))),
          ),
        ),
      ),
    );
  };
  fill(sizes[0]);
  parent.append(
    element("div", { className: "controls" }, chooser("size", sizes, fill)),
    element("div", { className: "scrolls" }, table),
  );
}
