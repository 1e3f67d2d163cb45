// Chart.js draws only on a canvas. To save a chart as vectors, the calls that it makes there are copied into SVG.

/** From now on, what `context` draws is also added to the <svg> element that this returns. */
export function recordAsSvg(context) {
  const create = (name, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    return node;
  };
  const { width, height } = context.canvas;
  const svg = create("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  const numbers = (...values) => values.map((value) => Number(value.toFixed(2))).join(" ");

  const add = (name, attributes) => {
    const { a, b, c, d, e, f, isIdentity } = context.getTransform();
    const transform = isIdentity ? {} : { transform: `matrix(${numbers(a, b, c, d, e, f)})` };
    return svg.appendChild(create(name, { ...attributes, ...transform }));
  };
  // Drawing programs do not all take rgba().
  const paint = (part, colour) => {
    const [, channels, opacity] = colour.match(/^rgba\((.*), ([\d.]+)\)$/) ?? [];
    return channels ? { [part]: `rgb(${channels})`, [`${part}-opacity`]: opacity } : { [part]: colour };
  };

  let path = "";
  const copies = {
    clearRect: () => svg.replaceChildren(),
    beginPath: () => (path = ""),
    closePath: () => (path &&= `${path}Z`),
    moveTo: (x, y) => (path += `M${numbers(x, y)}`),
    lineTo: (x, y) => (path += `L${numbers(x, y)}`),
    rect: (x, y, across, down) =>
      (path += `M${numbers(x, y)}h${numbers(across)}v${numbers(down)}h${numbers(-across)}Z`),
    // Our charts have no arcs but whole circles.
    arc(x, y, radius) {
      const half = (direction) => `a${numbers(radius, radius)} 0 1 0 ${numbers(2 * radius * direction)} 0`;
      path += `M${numbers(x - radius, y)}${half(1)}${half(-1)}`;
    },
    fill: () => add("path", { d: path, ...paint("fill", context.fillStyle) }),
    fillRect: (x, y, across, down) =>
      add("rect", { x, y, width: across, height: down, ...paint("fill", context.fillStyle) }),
    stroke: () =>
      add("path", {
        d: path,
        fill: "none",
        ...paint("stroke", context.strokeStyle),
        "stroke-width": context.lineWidth,
        "stroke-dasharray": context.getLineDash().join(" ") || "none",
      }),
    fillText(text, x, y) {
      const [, bold, size, family] = context.font.match(/^(bold )?([\d.]+)px (.*)$/);
      const drop = { top: 0.8, middle: 0.35, bottom: -0.2 }[context.textBaseline] ?? 0;
      add("text", {
        x: numbers(x),
        y: numbers(y + drop * size),
        ...paint("fill", context.fillStyle),
        "font-family": family,
        "font-size": size,
        "font-weight": bold ? "bold" : "normal",
        "text-anchor": { center: "middle", right: "end" }[context.textAlign] ?? "start",
      }).textContent = text;
    },
  };
  for (const [name, copy] of Object.entries(copies)) {
    const draw = context[name].bind(context);
    context[name] = (...values) => {
      copy(...values);
      draw(...values);
    };
  }
  return svg;
}
