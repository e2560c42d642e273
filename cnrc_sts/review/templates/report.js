const PAGE = 500; // Pairs that are laid out at a time.
const FILTERS = ["flag", "language", "file", "marked"];
let rows = [...byId("rows").children];
let limit = PAGE;
const units = new Map(rows.map((row) => [row, JSON.parse(row.dataset.unit)]));
const unitOf = (row) => units.get(row);
const marked = (mark) => rows.filter((row) => markOf(row) === mark);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const searchedFor = () => plain(byId("search").value.trim());

function passes(row, { flag, language, file, marked }) {
  const hasFlag = { "": true, "*": row.dataset.flags !== "", "!": row.dataset.severity === "error" }[flag];
  return (
    (hasFlag ?? flagsOf(row).includes(flag)) &&
    [unitOf(row).language, ""].includes(language) &&
    [unitOf(row).file, ""].includes(file) &&
    (marked === "*" || markOf(row) === marked)
  );
}

function show() {
  const [filters, words] = [Object.fromEntries(FILTERS.map((id) => [id, byId(id).value])), searchedFor()];
  const covered = rows.filter((row) => passes(row, filters));
  const found = covered.filter((row) => holds(row, words));
  const places = new Map(found.map((row, place) => [row, place]));
  for (const row of rows) {
    row.toggleAttribute("hidden", !places.has(row));
    row.classList.toggle("later", places.get(row) >= limit);
  }
  showHits(found.slice(0, limit), words);
  byId("more").hidden = found.length <= limit;
  byId("more").textContent = `Show more (${counted(found.length - limit, "pair")} to go)`;
  report(covered.length, found.length, words);
}

// Says what is shown, what a search covered, and what it would find beyond that.
function report(covered, found, words) {
  const chosen = FILTERS.map((id) => byId(id).selectedOptions[0].dataset.covers).filter(Boolean);
  const scope = `${counted(covered, "pair")} ${chosen.join(", ")}`.trim();
  const absent = Number(byId("shown").dataset.absent);
  const rest = absent && (words || !chosen.length) ? ` The page lacks ${counted(absent, "other pair")}.` : "";
  byId("shown").textContent = (words ? `${found.toLocaleString("en")} found in the texts and keys of ${scope}.` : `${scope}.`) + rest;
  const elsewhere = words ? rows.filter((row) => holds(row, words)).length - found : 0;
  byId("widen").hidden = !elsewhere;
  byId("widen").textContent = `Show ${elsewhere.toLocaleString("en")} more among the other pairs`;
}

// A marked pair stays where it is until a control changes, so that no click lands on the next one.
function showMarks() {
  const counts = { error: 0, sound: 0, "": 0 };
  for (const row of rows) {
    const mark = markOf(row);
    counts[mark] += 1;
    if (mark === (row.dataset.marked ?? "")) continue;
    row.dataset.marked = mark;
    row.querySelectorAll("[data-mark]").forEach((each) => each.setAttribute("aria-pressed", each.dataset.mark === mark));
  }
  byId("save-errors").firstElementChild.textContent = counts.error;
  byId("save-accepted").firstElementChild.textContent = counts.sound;
  byId("undo").disabled = !undoable.length;
}

const undoable = [];

function say(row, what) {
  const { file, line } = unitOf(row);
  const warning = unkept.size ? " This browser does not keep the marks: save them before you leave." : "";
  byId("status").textContent = `${file}:${line}: ${what}.${warning}`;
}

function toggle(row, mark) {
  const chosen = markOf(row) === mark ? "" : mark;
  undoable.push([row, storedMark(row)]);
  storeMark(row, toStored(row, chosen));
  showMarks();
  say(row, { error: "real error", sound: "false alarm", "": "not marked" }[chosen]);
}

function undo() {
  if (!undoable.length) return;
  const [row, stored] = undoable.pop();
  storeMark(row, stored);
  showMarks();
  if (row.hidden) show();
  say(row, "undone");
  row.focus();
}

function sort() {
  const key = byId("order").value;
  const sorted = [...rows].sort((a, b) => a.dataset[key] - b.dataset[key] || a.dataset.rank - b.dataset.rank);
  if (sorted.some((row, place) => row !== rows[place])) sorted.forEach((row) => byId("rows").append(row));
  rows = sorted;
}

function refresh() {
  sort();
  showMarks();
  show();
}

function showMore() {
  const next = byId("rows").querySelector(".later");
  limit += PAGE;
  show();
  next?.focus();
}

function move(from, step) {
  const shown = rows.filter((row) => !row.hidden);
  const next = shown[from ? shown.indexOf(from) + step : 0];
  if (next?.matches(".later")) showMore();
  else next?.focus();
}

// The page opens on the findings, but a search covers every pair unless the reader has chosen otherwise.
const opening = byId("flag").value;
let isFlagChosen = false;

function onControl({ target }) {
  isFlagChosen ||= target.id === "flag";
  if (target.id === "search" && !isFlagChosen) byId("flag").value = searchedFor() ? "" : opening;
  limit = PAGE;
  refresh();
}

byId("search").addEventListener("input", onControl);
byId("controls").querySelectorAll("select").forEach((each) => each.addEventListener("change", onControl));
byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("widen").addEventListener("click", () => {
  for (const id of FILTERS) byId(id).value = id === "marked" ? "*" : "";
  show();
  move(null, 0);
});
byId("skip").addEventListener("click", (event) => {
  event.preventDefault();
  move(null, 0);
});
byId("more").addEventListener("click", showMore);
// The second click of a double click is no second choice.
byId("undo").addEventListener("click", ({ detail }) => detail > 1 || undo());
byId("rows").addEventListener("click", ({ target, detail }) => {
  if (target.matches("[data-mark]") && detail <= 1) toggle(target.closest("article"), target.dataset.mark);
});
byId("save-errors").addEventListener("click", () => saveErrors(marked("error")));
byId("save-accepted").addEventListener("click", ({ currentTarget }) => {
  saveAccepted(JSON.parse(currentTarget.dataset.earlier), marked("sound"), marked("error"));
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.altKey) return;
  const [row, key] = [event.target.closest("article"), event.key.toLowerCase()];
  const ofPair = row && {
    arrowdown: () => move(row, 1),
    arrowup: () => move(row, -1),
    e: () => event.repeat || toggle(row, "error"),
    f: () => event.repeat || toggle(row, "sound"),
    d: () => row.querySelector("details")?.toggleAttribute("open"),
    u: undo,
    s: () => byId("save-errors").focus(),
  };
  const action = event.ctrlKey || event.metaKey ? key === "z" && undo : ofPair?.[key];
  if (!action || event.shiftKey) return;
  event.preventDefault();
  action();
});

addEventListener("storage", showMarks);
// After Back, a browser may put the controls back as they were, and does so late.
addEventListener("pageshow", () => setTimeout(refresh));
refresh();
