// Cards, each of one instance: where it comes from, what became of it, and how to get it again.
import { fold, openFolds } from "./choice.js";
import { aside, element } from "./dom.js";
import { sortableTable } from "./tables.js";

const MOST_OPEN_FAILURES = 4;

const addressOf = (file) => file.split("/").map(encodeURIComponent).join("/");
const fileLink = (file, text = file.split("/").at(-1)) => element("a", { href: addressOf(file) }, text);

/** A command names a saved case where it lay when the page was written. A page that is opened as a file knows better. */
function withPresentPath(command, { saved, files }) {
  if (!saved || location.protocol !== "file:") return command;
  const path = decodeURIComponent(new URL(addressOf(files[0]), location.href).pathname);
  return path === saved.path ? command : command.replace(saved.word, () => `'${path.replaceAll("'", "'\\''")}'`);
}

function commandBlock(title, command) {
  const text = element("pre", {}, command);
  const onclick = () => {
    // navigator.clipboard is missing from a page that is served over plain http.
    getSelection().selectAllChildren(text);
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  };
  const onblur = () => (button.textContent = "Copy");
  const button = element("button", { className: "copy", onclick, onblur }, "Copy");
  return element("div", { className: "command" }, element("h4", {}, title, button), text);
}

const textBlock = ({ title, text }) =>
  element("div", { className: "text" }, element("h4", {}, title), element("pre", {}, text));

/** The markup is that of drawing_svg.cpp, which escapes its text. */
const drawingOf = ({ title, svg }) =>
  element("figure", {}, element("figcaption", {}, title), Object.assign(element("div"), { innerHTML: svg }));

function card(problem, instance) {
  const { title, reason, origin, texts = [], drawings = [], files = [], run, flags, draw } = instance;
  const isUndrawn = drawings.length === 0;
  return element(
    "article",
    {},
    element("h3", {}, title),
    Boolean(reason) && element("p", {}, reason),
    aside(origin ? `${problem.name}: ${origin}` : problem.name),
    element("div", { className: "texts" }, ...texts.map(textBlock)),
    element("div", { className: "drawings" }, ...drawings.map(drawingOf)),
    isUndrawn &&
      aside(
        files.length > 0 ? "The page had no room for its drawing." : "The results folder has no copy of it to draw.",
      ),
    run
      ? commandBlock("Run it again", withPresentPath(run, instance) + flags)
      : aside("No command can reach it again."),
    isUndrawn && draw && commandBlock("Draw it", withPresentPath(draw, instance)),
    files.length > 0 && element("p", { className: "aside files" }, ...files.map((file) => fileLink(file))),
  );
}

const cardsOf = (problem, instances) =>
  element("div", { className: "cases" }, ...instances.map((instance) => card(problem, instance)));

/** Of one of a point's `times`. */
export const timeText = (problem, time) => problem.durations[time] ?? time;

/** With the drawing of a saved case, if any solver has one of this instance. */
export function pointCard(problem, index, solvers) {
  const point = problem.sample[index];
  const cards = [...problem.slowest, ...problem.failures].flatMap((share) => share.cards);
  return card(problem, {
    ...point,
    title: solvers.map((solver) => `${solver.name}: ${timeText(problem, point.times[solver.index])}`).join(", "),
    flags: solvers.map(({ flags }) => flags).join(""),
    drawings: cards.find((saved) => saved.point === index && saved.drawings)?.drawings.slice(-1),
  });
}

function fatesTable(problems) {
  const rows = problems.flatMap((problem) =>
    problem.fates.map(({ solver, fate, solved }) => {
      const share = problem.failures.find((candidate) => candidate.solver === solver);
      const { size = "input", files } = share?.cards[0] ?? {};
      const details = share && element("a", { href: `#${encodeURIComponent(share.id)}` }, "details");
      return [
        { text: problem.solvers[solver].label, detail: problems.length > 1 ? problem.name : null },
        { text: fate },
        share
          ? { text: size, node: element("span", {}, files ? fileLink(files[0], size) : size, " · ", details) }
          : { text: "" },
        solved,
      ];
    }),
  );
  const headings = ["solver", "in the whole run", "smallest failing input"].map((text) => ({ text }));
  return rows.length > 0 && sortableTable("fates", [...headings, { text: "solved", numeric: true }], rows);
}

/** The smallest case of each kind of failure is in view, and the larger ones are a click away. */
function failureFold(problem, { id, title, cards, note }, isOpen) {
  const firsts = cards.filter(({ isFirstOfItsKind }) => isFirstOfItsKind);
  const others = cards.filter((other) => !firsts.includes(other));
  const more = { key: `${id} more`, title: `${others.length} more, the smallest first` };
  const content = () => [
    cardsOf(problem, firsts),
    ...(others.length > 0 ? [fold({ ...more, content: () => [cardsOf(problem, others)] })] : []),
    ...(note ? [aside(note)] : []),
  ];
  return Object.assign(fold({ key: id, title, isOpen, content }), { id });
}

export function failuresGallery(problems) {
  const shares = problems.flatMap((problem) => problem.failures.map((share) => [problem, share]));
  return [fatesTable(problems), ...shares.map((pair, place) => failureFold(...pair, place < MOST_OPEN_FAILURES))];
}

export function slowestGallery(views) {
  return views.map((view) => {
    const { problem } = view;
    const shares = view.shown(problem.slowest);
    const cards = shares.flatMap((share) =>
      share.cards
        .filter(view.showsFamilyOf)
        .map((saved, place) => Object.assign(card(problem, saved), place === 0 && { id: share.id })),
    );
    const hidden = problem.slowest.flatMap((share) => share.cards).length - cards.length;
    const notes = [
      hidden > 0 && `The filter hides ${hidden} of the cards. Each is of a solver's slowest instance in the whole run.`,
      ...shares.map(({ note }) => note),
    ];
    const content = () => [
      element("div", { className: "cases" }, ...cards),
      ...notes.filter(Boolean).map((note) => aside(note)),
    ];
    return (
      problem.slowest.length > 0 && fold({ key: `slowest ${problem.name}`, title: problem.name, isOpen: true, content })
    );
  });
}

/** The script makes most of what an address can point to, so the browser cannot find it as the page loads. */
export function showLinkedCard() {
  const target = [...document.querySelectorAll("[id]")].find(
    ({ id }) => `#${encodeURIComponent(id)}` === location.hash,
  );
  const details = target?.closest("details");
  if (details) openFolds.set(details.firstChild.dataset.key, (details.open = true));
  target?.scrollIntoView();
}
