// Draws underlines and cards. The writer's text only ever enters the page as text nodes.

export const $ = (id) => document.getElementById(id);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const GROUPS = ["spelling", "grammar", "punctuation", "wording"];
const CONTEXT = 40; // characters searched for the words that a card shows on each side
const cards = new Map(); // by suggestion id; kept between draws, so that focus and scrolling stay put

function element(tag, text, data = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  Object.assign(made.dataset, data);
  return made;
}

export function draw(text, suggestions) {
  drawMarks(text, suggestions);
  drawCards(text, suggestions);
  $("legend").replaceChildren(...GROUPS.flatMap((group) => {
    const count = suggestions.filter((suggestion) => suggestion.group === group).length;
    const item = element("li", `${count} `, { group });
    item.append(element("span", group));
    return count ? [item] : [];
  }));
  $("words").textContent = counted(text.match(/\S+/g)?.length ?? 0, "word");
}

/** A deleted word takes a space with it, which should not be underlined. */
function trimmed(suggestion) {
  const word = suggestion.original.trim();
  if (!word || suggestion.replacement) return suggestion;
  const start = suggestion.start + suggestion.original.indexOf(word);
  return { ...suggestion, start, end: start + word.length, original: word };
}

/** One element for each line, and only those that changed are replaced, so typing in a long text stays quick. */
function drawMarks(text, suggestions) {
  const lines = linesOf(`${text}\n`, suggestions.map(trimmed)); // without "\n", an empty last line has no height
  const keys = lines.map((line) => JSON.stringify(line));
  const drawn = [...$("marks").children];
  let first = 0;
  while (first < keys.length && keys[first] === drawn[first]?.key) first++;
  let kept = 0;
  while (first + kept < Math.min(keys.length, drawn.length) && keys.at(-1 - kept) === drawn.at(-1 - kept).key) kept++;
  for (const line of drawn.slice(first, drawn.length - kept)) line.remove();
  const added = new DocumentFragment();
  for (let index = first; index < keys.length - kept; index++) {
    const line = Object.assign(document.createElement("div"), { key: keys[index] });
    line.append(...lines[index].map(([piece, data]) => (data ? element("mark", piece, data) : piece)));
    added.append(line);
  }
  $("marks").insertBefore(added, drawn[drawn.length - kept] ?? null);
}

/** Lines as lists of [text] and [text, a mark's data]. A mark that holds a line break keeps its lines together. */
function linesOf(text, suggestions) {
  const lines = [[]];
  const addPlain = (plain) => {
    for (const [piece] of plain.matchAll(/[^\n]*\n|[^\n]+/g)) {
      lines.at(-1).push([piece]);
      if (piece.endsWith("\n")) lines.push([]);
    }
  };
  let position = 0;
  for (const { id, group, start, end } of suggestions) {
    addPlain(text.slice(position, start));
    lines.at(-1).push([text.slice(start, end), { id, group }]);
    position = end;
  }
  addPlain(text.slice(position));
  return lines.slice(0, -1);
}

function drawCards(text, suggestions) {
  const wanted = new Set(suggestions.map(({ id }) => id));
  for (const [id, card] of cards) {
    if (wanted.has(id)) continue;
    card.remove();
    cards.delete(id);
  }
  let next = $("cards").firstElementChild;
  for (const suggestion of suggestions) {
    if (!cards.has(suggestion.id)) cards.set(suggestion.id, $("card").content.firstElementChild.cloneNode(true));
    const card = cards.get(suggestion.id);
    fill(card, text, trimmed(suggestion));
    if (card === next) next = next.nextElementSibling;
    else $("cards").insertBefore(card, next);
  }
}

function fill(card, text, { id, group, title, start, end, original, replacement, message, confidence }) {
  const key = [text.slice(Math.max(0, start - CONTEXT), end + CONTEXT), title, message, confidence].join("\n");
  if (card.key === key) return;
  card.key = key;
  Object.assign(card.dataset, { id, group });
  const parts = {
    ".title": title,
    ".before": text.slice(Math.max(0, start - CONTEXT), start).match(/(?:\S+ +)?\S* *$/)[0],
    del: original,
    ins: replacement,
    ".after": text.slice(end, end + CONTEXT).match(/^ *\S*(?: +\S+)?/)[0],
    ".reason": message,
    ".confidence": confidence === null ? "" : `${Math.round(confidence * 100)}% confidence`,
  };
  for (const [selector, content] of Object.entries(parts)) card.querySelector(selector).textContent = content;
}

const markOf = (id) => $("marks").querySelector(`[data-id="${id}"]`);

export function highlight(id) {
  for (const shown of document.querySelectorAll(".active")) shown.classList.remove("active");
  for (const head of document.querySelectorAll('[aria-expanded="true"]')) head.ariaExpanded = "false";
  cards.get(id)?.querySelector(".head").setAttribute("aria-expanded", "true");
  markOf(id)?.classList.add("active");
  cards.get(id)?.classList.add("active");
}

export function reveal(id, { focus }) {
  cards.get(id)?.scrollIntoView({ block: "nearest" });
  markOf(id)?.scrollIntoView({ block: "nearest" });
  if (focus) cards.get(id)?.querySelector(".head").focus({ preventScroll: true });
}

export function notify(message) {
  $("notice").hidden = !message;
  $("notice-text").textContent = message;
}
