// Connects the text box, the suggestions and the server.

import { correct, info } from "./api.js";
import { Draft } from "./draft.js";
import { watchFiles } from "./files.js";
import { $, counted, draw, highlight, notify, reveal } from "./view.js";

const PAUSE = 500; // ms without typing before the text is checked
const FIRST_STAGE = 1500; // characters
const EXAMPLE = `Dear Ms Okafor,

Thank you for you letter. I am writing because I would like to joining the harbour rowing club. My brother have been a member since three years, and he say it is the best way to learn about the river.

I have never rowed in a race but I am a strong swimer and I can train on every weekend. Could you send me some informations about the fees? I look forward to hear from you.`;

const box = $("text");
const draft = new Draft(restore());
let active = null; // id of the suggestion whose card is open
let phase = "checking"; // then "checked" or "failed"
let checkedLength = 0;
let timer;
let request;

/** The text survives a reload and goes with the tab; the choice of spelling stays. */
function restore() {
  try {
    $("format").value = sessionStorage.getItem("format") ?? "text";
    $("dialect").value = localStorage.getItem("dialect") ?? "";
  } catch {
    return ""; // the browser blocks storage
  }
  document.onvisibilitychange = window.onpagehide = () => {
    sessionStorage.setItem("text", draft.text);
    sessionStorage.setItem("format", $("format").value);
    localStorage.setItem("dialect", $("dialect").value);
  };
  return sessionStorage.getItem("text") ?? "";
}

function render() {
  const { text, open } = draft;
  if (box.value !== text) {
    box.value = text;
    box.setSelectionRange(draft.state.caret, draft.state.caret);
  }
  const inList = $("cards").contains(document.activeElement);
  draw(text, open);
  highlight(active);
  if (inList && !$("cards").contains(document.activeElement)) $("status").focus({ preventScroll: true });
  const empty = !text.trim();
  const idle = { checking: "Checking…", checked: "No suggestions", failed: "Not checked" }[phase];
  const status = empty ? "Suggestions" : open.length ? counted(open.length, "suggestion") : idle;
  if ($("status").textContent !== status) $("status").textContent = status; // or it is read aloud again
  document.querySelector("aside").ariaBusy = String(phase === "checking" && !empty);
  $("welcome").hidden = !empty;
  $("clean").hidden = status !== "No suggestions" || !$("notice").hidden;
  $("all").hidden = !open.length;
  $("undo").disabled = !draft.canUndo;
  $("redo").disabled = !draft.canRedo;
  $("copy").disabled = empty;
}

/** After any change to the text or to how it is read: an answer on its way is no longer wanted. */
function changed(delay = 0) {
  request?.abort();
  clearTimeout(timer);
  timer = setTimeout(check, delay);
  phase = "checking";
  render();
}

/** Where to stop on the way through a long new text, so that its first suggestions come at once. */
function* stages(text) {
  if (text.length - checkedLength > 2 * FIRST_STAGE && $("format").value === "text") {
    let end = 0;
    for (const { index } of text.matchAll(/[.!?]["”’)]? *\n/g)) { // never within a hard-wrapped sentence
      if (index > 2 * end + FIRST_STAGE) yield (end = text.indexOf("\n", index));
    }
  }
  yield text.length;
}

async function check() {
  const { signal } = (request = new AbortController());
  const { text } = draft;
  const options = { format: $("format").value, dialect: $("dialect").value, signal };
  try {
    for (const end of stages(text)) {
      const { corrections, incomplete } = await correct(text.slice(0, end), options); // the server remembers the start
      if (signal.aborted) return;
      draft.receive(corrections, end);
      notify(incomplete ? "A corrector failed, so some suggestions may be missing." : "");
      if (end < text.length) render();
    }
    checkedLength = text.length;
    phase = "checked";
  } catch (error) {
    if (signal.aborted) return;
    notify(error.message);
    phase = "failed";
  }
  render();
}

function select(id, { focus = false } = {}) {
  active = id;
  highlight(id);
  reveal(id, { focus });
}

/** Accept or dismiss one suggestion and go on to the next. */
function decide(verb, id) {
  const index = draft.open.findIndex((suggestion) => suggestion.id === id);
  if (index < 0) return;
  draft[verb]([draft.open[index]]);
  if (verb === "accept") changed();
  else render();
  select((draft.open[index] ?? draft.open.at(-1))?.id, { focus: true });
}

function step(by) {
  const { open } = draft;
  let index = open.findIndex(({ id }) => id === active);
  if (document.activeElement === box || index < 0) {
    const caret = box.selectionStart;
    index = by > 0 ? Math.max(0, open.findIndex(({ end }) => end >= caret)) : open.findLastIndex(({ start }) => start <= caret);
  } else {
    index = (index + by) % open.length;
  }
  select(open.at(index)?.id, { focus: true });
}

function backToText() {
  const end = draft.open.find(({ id }) => id === active)?.end;
  if (end !== undefined && document.activeElement !== box) box.setSelectionRange(end, end);
  box.focus({ preventScroll: true });
  select(null);
}

function travel(direction) {
  draft[direction]();
  changed();
}

function replaceText(text) {
  draft.write(text.replace(/\r\n?/g, "\n"), 0); // a text box holds only \n
  changed();
}

box.oninput = ({ inputType = "" }) => {
  const keystroke = /^(insertText|insertLineBreak|insertComposition|deleteContent)/.test(inputType);
  draft.write(box.value, box.selectionEnd, { keystroke });
  active = null;
  changed(keystroke ? PAUSE : 0);
};
box.onbeforeinput = (event) => {
  const direction = { historyUndo: "undo", historyRedo: "redo" }[event.inputType]; // from a menu or a gesture
  if (!direction) return;
  event.preventDefault();
  travel(direction);
};
box.onscroll = () => { box.scrollTop = 0; }; // the page scrolls, never the box, or it would slide off its marks
box.onclick = () => {
  const caret = box.selectionStart;
  const under = draft.open.filter(({ start, end }) => start <= caret && caret <= end);
  const next = caret === box.selectionEnd && under[under.findIndex(({ id }) => id === active) + 1];
  // A phone's keyboard would cover the card, so the first tap shows the card and the second one edits.
  select(next?.id, { focus: matchMedia("(pointer: coarse)").matches });
};

$("cards").onclick = ({ target }) => {
  const id = Number(target.closest(".card")?.dataset.id);
  if (target.closest(".accept")) decide("accept", id);
  else if (target.closest(".dismiss")) decide("dismiss", id);
  else if (target.closest(".head")) select(id === active ? null : id, { focus: true });
};
$("cards").onkeydown = (event) => {
  const id = Number(event.target.closest(".card")?.dataset.id);
  const action = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    Enter: id === active && event.target.matches(".head") && (() => decide("accept", id)),
    Delete: () => decide("dismiss", id),
    Backspace: () => decide("dismiss", id),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
};
document.onkeydown = (event) => {
  if ($("docx").open || event.isComposing) return;
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (event.key === "F8") step(event.shiftKey ? -1 : 1);
  else if (event.key === "Escape") backToText();
  else if (shortcut === "z") travel(event.shiftKey ? "redo" : "undo");
  else if (shortcut === "y" && event.ctrlKey) travel("redo");
  else return;
  event.preventDefault();
};

for (const verb of ["accept", "dismiss"]) {
  $(`${verb}-all`).onclick = () => {
    draft[verb](draft.open);
    changed();
    $("status").focus({ preventScroll: true });
  };
}
$("undo").onclick = () => travel("undo");
$("redo").onclick = () => travel("redo");
$("retry").onclick = $("dialect").onchange = $("format").onchange = () => changed();
$("example").onclick = () => replaceText(EXAMPLE);
$("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(draft.text);
  } catch {
    box.select(); // there is no clipboard API over plain HTTP, except on loopback
    if (!document.execCommand("copy")) return;
  }
  $("copy").textContent = "Copied";
  setTimeout(() => { $("copy").textContent = "Copy"; }, 1500);
};
watchFiles((text, format) => {
  $("format").value = format;
  replaceText(text);
});

changed();
info().then(({ dialect }) => {
  if (!dialect) return;
  $("dialect").value ||= dialect; // the server holds one, so "any" is not on offer
  $("dialect").options[0].remove();
}, () => {}); // the first check reports a server that is down
