"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const measure = `F${data.beta}`;
const PAGE = 25;
const TYPES_AT_FIRST = 12;

// Children go through append(), so a string is always text and never markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("plot").namespaceURI, tag), attributes, children);

const signed = (value, digits) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(digits);
const percent = (share) => Math.round(100 * share);
const gainCells = ({ gain }) => [signed(gain[0], 2), `${signed(gain[1], 1)} to ${signed(gain[2], 1)}`];

function row(name, cells, attributes = {}) {
  const wrapped = cells.map((cell) => (cell instanceof Node ? cell : html("td", {}, cell)));
  return html("tr", attributes, html("th", { scope: "row" }, name), ...wrapped);
}

function table(id, headings, rows) {
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  byId(id).replaceChildren(html("thead", {}, head), html("tbody", {}, ...rows));
}

function heatCell(share, attributes, ...children) {
  const cell = html("td", attributes, ...children);
  cell.style.background = `color-mix(in srgb, var(--heat) ${percent(share)}%, transparent)`;
  return cell;
}

function drawScores() {
  const best = data.methods.find((result) => result.name === data.method);
  const [first] = data.systems;
  byId("headline").textContent =
    `The best method, ${best.name}, scores ${best.score.toFixed(2)} ${measure}: ` +
    `${signed(best.gain[0], 2)} against the best single system, ${first.name}.`;
  byId("protocol").textContent = `${data.protocol}.`;
  byId("advice").textContent = data.advice;
  const line = (result) => {
    const figures = [result.precision.toFixed(1), result.recall.toFixed(1), result.score.toFixed(2)];
    const interval = result.interval.map((end) => end.toFixed(1)).join(" to ");
    const gain = result === first ? ["", ""] : gainCells(result);
    return row(result.name, [...figures, interval, ...gain], result === best ? { class: "best" } : {});
  };
  const headings = ["", "P", "R", measure, "95%", "gain", "95%"];
  table("scores", headings, [...data.systems, ...data.methods, data.oracle].map(line));
  const without = data.without.map((result) => row(result.name, [result.score.toFixed(2), ...gainCells(result)]));
  table("without", [`${data.method} without`, measure, "change", "95%"], without);
}

function drawPlot() {
  const points = [...data.methods, ...data.systems];
  const range = (values) => [
    Math.max(0, Math.floor(Math.min(...values) / 5) * 5 - 5),
    Math.min(100, Math.ceil(Math.max(...values) / 5) * 5 + 5),
  ];
  const [left, right] = range(points.map((point) => point.recall));
  const [bottom, top] = range(points.map((point) => point.precision));
  const x = (recall) => 50 + (490 * (recall - left)) / (right - left);
  const y = (precision) => 375 - (360 * (precision - bottom)) / (top - bottom);
  const path = (pairs, name) =>
    svg("polyline", { class: name, "clip-path": "url(#frame)", points: pairs.map(([r, p]) => `${x(r)},${y(p)}`).join(" ") });
  const ticks = (low, high) => Array.from({ length: 21 }, (_, index) => 5 * index)
    .filter((tick) => tick >= low && tick <= high && (high - low <= 50 || tick % 10 === 0));

  const plot = byId("plot");
  plot.append(svg("clipPath", { id: "frame" }, svg("rect", { x: 50, y: 15, width: 490, height: 360 })));
  for (const tick of ticks(left, right)) {
    plot.append(svg("line", { class: "grid", x1: x(tick), x2: x(tick), y1: 15, y2: 375 }));
    plot.append(svg("text", { x: x(tick), y: 392, "text-anchor": "middle" }, tick));
  }
  for (const tick of ticks(bottom, top)) {
    plot.append(svg("line", { class: "grid", x1: 50, x2: 540, y1: y(tick), y2: y(tick) }));
    plot.append(svg("text", { x: 43, y: y(tick) + 4, "text-anchor": "end" }, tick));
  }
  plot.append(svg("text", { x: 295, y: 413, "text-anchor": "middle" }, "recall"));
  plot.append(svg("text", { transform: "translate(13 195) rotate(-90)", "text-anchor": "middle" }, "precision"));

  const weight = data.beta ** 2;
  for (let score = 5; score < 100; score += 5) {
    const recalls = Array.from({ length: 61 }, (_, step) => left + (step * (right - left)) / 60);
    const pairs = recalls.map((r) => [r, (score * r) / ((1 + weight) * r - weight * score)]);
    plot.append(path(pairs.filter(([, p]) => p > 0 && p < 1000), "contour"));
  }
  plot.append(path(data.curve.map(([, p, r]) => [r, p]), "curve"));

  const spot = (point) => [x(point.recall), y(point.precision)];
  const taken = points.map(spot).map(([cx, cy]) => ({ x: cx - 4, y: cy - 4, width: 8, height: 8 }));
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  for (const point of points) {
    const [cx, cy] = spot(point);
    const kind = data.methods.includes(point) ? "method" : "system";
    const tip = `${point.name}: P ${point.precision.toFixed(1)}, R ${point.recall.toFixed(1)}`;
    plot.append(svg("circle", { class: kind, cx, cy, r: 4 }, svg("title", {}, tip)));
    const label = svg("text", { class: kind }, point.name);
    plot.append(label);
    // The nearest place that is inside the plot and clear of the other labels.
    const width = label.getComputedTextLength();
    const places = [0, -12, 12, -24, 24].flatMap((dy) =>
      [cx + 7, cx - 7 - width].map((start) => ({ x: start, y: cy + dy - 6, width, height: 12 })));
    const free = (box) => box.x > 50 && box.x + width < 560 && box.y > 0 && !taken.some((other) => overlap(box, other));
    const place = places.find(free) ?? places[0];
    taken.push(place);
    fill(label, { x: place.x, y: place.y + 10 }, []);
  }
  byId("plot-note").textContent =
    `The line is ${data.method} as its threshold moves. Dotted lines join equal ${measure}, five points apart.`;
}

function drawAgreement() {
  const rows = data.agreement.map((shared, index) => {
    const cells = shared.map((count, other) =>
      other === index || !shared[index] ? "" : heatCell(count / shared[index], {}, percent(count / shared[index])));
    return row(`${index + 1}. ${data.names[index]}`, [shared[index].toLocaleString("en"), ...cells]);
  });
  table("agreement", ["", "edits", ...data.names.map((_, index) => index + 1)], rows);
}

function drawBreakdown(limit) {
  const { title, columns, rows } = data.breakdown;
  byId("breakdown-note").textContent =
    `${title}. Each cell gives precision, its 95% interval and the number of edits; ` +
    `it is outlined where ${data.method} keeps most of them.`;
  const cell = (entry) => {
    if (!entry) return "";
    const [right, edits, kept, low, high] = entry;
    const attributes = { class: 2 * kept > edits ? "kept" : "", title: `${right} right and ${kept} kept of ${edits}` };
    const detail = html("small", {}, `${percent(low)}–${percent(high)} · ${edits}`);
    return heatCell(right / edits, attributes, percent(right / edits), detail);
  };
  const shown = rows.slice(0, limit).map(([type, share, entries]) => row(type, [`${percent(share)}%`, ...entries.map(cell)]));
  table("breakdown", ["type", "of gold", ...columns], shown);
  byId("all-types").hidden = rows.length <= limit;
}

const FATES = {
  "kept true": ["kept, and in the gold", "right"],
  "kept false": ["kept, but not in the gold", "wrong"],
  "dropped true": ["dropped, but in the gold", "wrong"],
  "dropped false": ["dropped, and not in the gold", ""],
  "beaten true": ["lost to a rival, but in the gold", "wrong"],
  "beaten false": ["lost to a rival, and not in the gold", ""],
  "missed true": ["in the gold, but never proposed", ""],
};
const sentences = data.sentences.map(([line, tokens, edits]) => ({
  line,
  tokens,
  searched: [...tokens, ...edits.map((edit) => edit[2])].join(" ").toLowerCase(),
  edits: edits.map(([start, end, text, type, voters, rating, fate, right]) =>
    ({ start, end, text, type, voters, rating, kept: fate === "kept", fate: `${fate} ${right}` })),
}));

function change(tokens, { start, end, text }) {
  const parts = end > start ? [html("del", {}, tokens.slice(start, end).join(" ")), " "] : [];
  return text ? [...parts, html("ins", {}, text), " "] : parts;
}

function article({ line, tokens, edits }) {
  const words = (start, end) => tokens.slice(Math.max(start, 0), end).map((token) => `${token} `).join("");
  const combined = html("p", {}, html("span", { class: "line" }, line));
  let position = 0;
  for (const edit of edits.filter((each) => each.kept)) {
    combined.append(words(position, edit.start), ...change(tokens, edit));
    position = edit.end;
  }
  combined.append(words(position));
  const rows = edits.map((edit) => {
    const [fate, tone] = FATES[edit.fate];
    return html("tr", {},
      html("td", {}, words(edit.start - 1, edit.start), ...change(tokens, edit), words(edit.end, edit.end + 1)),
      html("td", {}, edit.type),
      html("td", {}, edit.voters.map((voter) => data.names[voter]).join(", ")),
      html("td", { title: "confidence" }, edit.rating?.toFixed(2) ?? ""),
      html("td", { class: tone }, fate));
  });
  return html("article", {}, combined, html("table", {}, ...rows));
}

let matching = [];
function showMore() {
  const shown = byId("sentences").childElementCount;
  byId("sentences").append(...matching.slice(shown, shown + PAGE).map(article));
  byId("more").hidden = shown + PAGE >= matching.length;
}

function filterSentences() {
  const [text, type, system, fate] = ["search", "type", "system", "fate"].map((id) => byId(id).value);
  const fits = (edit) =>
    (!type || edit.type === type) && (!system || edit.voters.includes(Number(system))) && (!fate || edit.fate === fate);
  matching = sentences.filter(({ searched, edits }) => searched.includes(text.toLowerCase()) && edits.some(fits));
  byId("found").textContent =
    `${matching.length.toLocaleString("en")} of ${sentences.length.toLocaleString("en")} sentences with edits, ` +
    `as ${data.method} corrects them when they are held out. Each edit shows its type, proposers, confidence and fate.`;
  byId("sentences").replaceChildren();
  showMore();
}

function offerFilters() {
  const option = (value, text) => html("option", { value }, text);
  const types = new Set(sentences.flatMap(({ edits }) => edits.map((edit) => edit.type)));
  byId("type").append(...[...types].sort().map((type) => option(type, type)));
  byId("system").append(...data.names.map((name, index) => option(index, name)));
  byId("fate").append(...Object.entries(FATES).map(([fate, [text]]) => option(fate, text)));
  byId("filters").addEventListener("input", filterSentences);
  byId("more").addEventListener("click", showMore);
  byId("all-types").addEventListener("click", () => drawBreakdown(Infinity));
}

drawScores();
drawPlot();
drawAgreement();
drawBreakdown(TYPES_AT_FIRST);
offerFilters();
filterSentences();
