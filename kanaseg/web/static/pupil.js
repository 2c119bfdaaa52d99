// The pupil writes in a plain textarea, so the caret and the input method are the browser's own.
// The underlines are drawn on a copy of the text that lies behind it.
import { $, chosen, element, onChoice, post, say } from "./common.js";
import { FORMS } from "./labels.js";

const PAUSE = 400; // milliseconds without typing before the text is checked
const box = $("#text");
let known = { text: "", mistakes: [], words: [] }; // the last answer, moved along with the edits since
let checked = true; // whether that answer is about this very text
let current = null; // the mistake or word on the card
let composing = false;
let timer;
let request = new AbortController();
let undoable = []; // the accepted replacements, each as the place of its new text and what stood there

const overlap = (a, b) => a.start < b.end && b.start < a.end;
const japanese = (tag, className, ...children) => element(tag, { className, lang: "ja", translate: false }, ...children);

/** Keep what the edit left alone, at its new place. */
function follow(text) {
  const old = known.text;
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === text[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const by = text.length - old.length;
  const moved = (spans) =>
    spans
      .filter((span) => span.end <= head || span.start >= old.length - tail)
      .map((span) => (span.end <= head ? span : { ...span, start: span.start + by, end: span.end + by }));
  known = { text, mistakes: moved(known.mistakes), words: moved(known.words) };
  undoable = moved(undoable);
}

function edited() {
  follow(box.value);
  checked = false;
  current = null;
  draw();
  request.abort();
  clearTimeout(timer);
  if (!composing) timer = setTimeout(check, PAUSE);
}

async function check() {
  clearTimeout(timer);
  request.abort();
  const { signal } = (request = new AbortController());
  const text = box.value;
  const choices = { language: chosen("language"), view: chosen("view"), grade: $("#grade").value };
  const answer = await post("api/review", new URLSearchParams({ text, hints: $("#hints").checked, ...choices }), signal);
  if (!answer) return;
  known = { text, mistakes: [], words: [] };
  $("#view").replaceChildren();
  for (const { offset, view, ...found } of JSON.parse(answer)) {
    for (const [name, spans] of Object.entries(found)) {
      for (const span of spans) known[name].push({ ...span, start: span.start + offset, end: span.end + offset });
    }
    for (const [base, over] of view) $("#view").append(over ? element("ruby", {}, base, element("rt", {}, over)) : base);
  }
  checked = true;
  current &&= at(current.start);
  draw();
}

/** What covers the character at an offset, or else the one before it. A mistake comes before a word. */
function at(offset) {
  const covering = (start) => [...known.mistakes, ...known.words].find((span) => overlap(span, { start, end: start + 1 }));
  return covering(offset) ?? covering(offset - 1) ?? null;
}

function show(span) {
  current = span;
  draw();
  const mark = $("mark.current")?.getBoundingClientRect();
  const card = $("#card").getBoundingClientRect();
  if (mark && card.left < mark.right && mark.bottom > card.top) scrollBy(0, mark.bottom - card.top + mark.height / 2); // on a phone
}

function replace(start, end, text) {
  box.focus();
  box.setSelectionRange(start, end);
  if (text || start < end) document.execCommand(text ? "insertText" : "delete", false, text); // Ctrl+Z undoes this too
}

function accept(mistake, replacement) {
  const { start, end, surface: was } = mistake;
  known.mistakes = known.mistakes.filter((other) => other !== mistake);
  replace(start, end, replacement);
  undoable.push({ start, end: start + replacement.length, was });
  draw();
}

function draw() {
  drawMarks();
  drawCard();
  const { length } = known.mistakes;
  const state = !known.text.trim() ? "empty" : length > 1 ? "many" : length ? "one" : checked ? "none" : "checking";
  const count = say(state).replace("#", length);
  if ($("#count").textContent !== count) $("#count").textContent = count;
  $("#found").dataset.state = state;
  $("#mistakes").replaceChildren(...known.mistakes.map(listed));
  $("#undo").disabled = !undoable.length;
}

function drawMarks() {
  const numbers = new Map(known.mistakes.map((mistake, index) => [mistake, index + 1]));
  const isClear = current && !known.mistakes.some((mistake) => overlap(mistake, current));
  const spans = [...known.mistakes, ...(isClear ? [current] : [])].sort((a, b) => a.start - b.start);
  const marks = new DocumentFragment();
  let end = 0;
  for (const span of spans) {
    const mark = element("mark", { className: span.group ?? "" }, known.text.slice(span.start, span.end));
    mark.classList.toggle("current", span === current);
    if (numbers.has(span)) mark.dataset.number = numbers.get(span);
    marks.append(known.text.slice(end, span.start), mark);
    end = span.end;
  }
  marks.append(known.text.slice(end), "\n");
  $("#marks").replaceChildren(marks);
}

function listed(mistake, index) {
  const onclick = () => {
    box.setSelectionRange(mistake.end, mistake.end);
    show(mistake);
    $("#card button").focus();
  };
  const parts = [element("b", { className: "number" }, index + 1), japanese("span", "wrong", mistake.surface)];
  const button = element("button", { onclick }, ...parts, element("span", { className: "kind" }, mistake.name));
  const answer = mistake.message ? `→ ${mistake.replacements.join(" / ")}　${mistake.message}` : "";
  const item = element("li", { className: mistake.group }, button, element("p", { className: "printed" }, answer));
  item.classList.toggle("current", mistake === current);
  return item;
}

function drawCard() {
  const card = $("#card");
  card.className = `panel ${current ? (current.group ?? "word") : "idle"}`;
  if (!current) {
    if (card.textContent !== say("welcome")) card.replaceChildren(element("p", {}, say("welcome")));
    return;
  }
  const within = known.words.filter((word) => overlap(word, current));
  const close = element("button", { className: "close", ariaLabel: say("close"), onclick: leave }, "×");
  card.replaceChildren(...(current.group ? explained(current) : []), ...within.map(defined), close);
}

function explained(mistake) {
  const heading = [element("p", { className: "kind" }, mistake.name), japanese("p", "wrong", mistake.surface)];
  if (!mistake.message) return [...heading, element("p", {}, say("tryIt"))];
  const buttons = mistake.replacements.map((text, index) =>
    element("button", { className: index ? "" : "main", onclick: () => accept(mistake, text) }, text ? japanese("span", "", text) : say("remove")),
  );
  const choices = element("div", { className: "bar replacements" }, buttons.length ? say("change") : "", ...buttons);
  return [...heading, element("p", { className: "message" }, mistake.message), choices];
}

function defined(word) {
  const heading = element("h3", {}, japanese("span", "lemma", word.lemma));
  if (word.reading !== word.lemma) heading.append(japanese("span", "reading", word.reading));
  if (word.level) heading.append(element("span", { className: "level" }, word.level));
  const entry = element("div", { className: "entry" }, heading);
  const forms = word.forms.map((form) => element("span", {}, (chosen("language") === "ja" && FORMS[form]) || form));
  if (forms.length) entry.append(element("p", { className: "forms" }, say("form"), ...forms));
  const senses = word.glosses.map((gloss) => element("li", {}, gloss));
  entry.append(senses.length ? element("ol", { lang: "en" }, ...senses) : element("p", {}, say("unlisted")));
  return entry;
}

function leave() {
  box.focus();
  show(null);
}

/** The caret lies between two characters, so a click goes by the character under the pointer. */
function clicked({ clientX, clientY }) {
  const caret = box.selectionStart;
  const marks = document.createTreeWalker($("#marks"), NodeFilter.SHOW_TEXT);
  let rest = caret;
  while (marks.nextNode() && rest >= marks.currentNode.length) rest -= marks.currentNode.length;
  const range = new Range();
  range.setStart(marks.currentNode, rest);
  range.setEnd(marks.currentNode, rest + 1);
  const next = range.getBoundingClientRect();
  const onNext = clientX >= next.left && clientY >= next.top - next.height / 2 && known.text[caret] !== "\n";
  show(at(onNext || !caret ? caret : caret - 1));
}

box.addEventListener("input", ({ inputType }) => {
  if (inputType?.startsWith("history")) undoable = []; // the browser's own undo has taken over
  edited();
});
box.addEventListener("compositionstart", () => (composing = true));
box.addEventListener("compositionend", () => {
  composing = false;
  edited();
});
box.addEventListener("click", (event) => composing || clicked(event));
box.addEventListener("keyup", ({ key }) => !composing && /^(Arrow|Home|End)/.test(key) && show(at(box.selectionStart)));
$("#pupil").addEventListener("keydown", ({ key }) => key === "Escape" && !composing && leave());
$("#undo").onclick = () => {
  const { start, end, was } = undoable.pop();
  replace(start, end, was);
};
$("#hints").onchange = $("#grade").onchange = check;
onChoice("language", () => (draw(), check()));
onChoice("view", () => {
  $("#grades").hidden = chosen("view") !== "kanji";
  check();
});
addEventListener("beforeunload", (event) => box.value.trim() && event.preventDefault()); // nothing is saved anywhere
draw();
