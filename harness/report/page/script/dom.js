// Small helpers for building the page.

export const distinct = (values) => [...new Set(values)];
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Strings among `children` become text, never markup. What is false, null or undefined is left out. */
export function element(name, { dataset = {}, ...properties } = {}, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  Object.assign(node.dataset, dataset);
  return filled(node, ...children);
}

export function filled(node, ...children) {
  node.replaceChildren(...children.filter((child) => child || child === ""));
  return node;
}

export const aside = (...children) => element("p", { className: "aside" }, ...children);

export const shownIf = (isShown, node) => Object.assign(node, { hidden: !isShown });

/** A labelled list of `names`. A control's `key` lets it keep the focus when the page is drawn again. */
export function chooser({ label, key, names, chosen, choose }) {
  const short = shortNames(names);
  const options = names.map((name) => element("option", { selected: name === chosen }, short.get(name)));
  const onchange = () => choose(names[select.selectedIndex]);
  const select = element("select", { name: label, dataset: { key }, onchange }, ...options);
  return element("label", {}, `${label} `, select);
}

/** Runs `redraw`, and gives the focus back to the control that had it. */
export function keepingFocus(redraw) {
  const key = document.activeElement?.dataset?.key;
  redraw();
  if (key === undefined) return;
  const controls = [...document.querySelectorAll("[data-key]")];
  controls.find((control) => control.dataset.key === key)?.focus({ preventScroll: true });
}

/** Maps each of `names` to one short line. Names that differ keep the place where they do. */
export function shortNames(names) {
  const LONGEST = 40;
  const lettersOf = (name) => [...name.replace(/\p{Cc}/gu, " ")];
  const endsOf = (letters) =>
    (letters.length <= LONGEST ? letters : [...letters.slice(0, 20), "…", ...letters.slice(-19)]).join("");
  const alike = new Map();
  for (const name of new Set(names)) {
    const ends = endsOf(lettersOf(name));
    alike.set(ends, [...(alike.get(ends) ?? []), name]);
  }
  const short = new Map();
  for (const [ends, group] of alike) {
    const all = group.map(lettersOf);
    const parting = all[0].findIndex((letter, place) => all.some((letters) => letters[place] !== letter));
    const aroundParting = (letters) =>
      [...letters.slice(0, 10), "…", ...letters.slice(parting - 6, parting + 14), "…", ...letters.slice(-8)].join("");
    const texts = group.length === 1 || parting < 16 ? group.map(() => ends) : all.map(aroundParting);
    const differ = new Set(texts).size === group.length;
    group.forEach((name, place) => short.set(name, differ ? texts[place] : `${texts[place]} (${place + 1})`));
  }
  return short;
}
