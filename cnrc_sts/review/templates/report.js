const byId = (id) => document.getElementById(id);
const rows = [...byId("rows").children];
const unitOf = (row) => JSON.parse(row.dataset.unit);
const reasonsOf = (row) => [...row.querySelectorAll(".reasons li")].map((item) => item.textContent);
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const searched = new Map(rows.map((row) => {
  const { file, line, key, texts } = unitOf(row);
  return [row, plain([`${file}:${line}`, key, ...texts].join("\n"))];
}));

// A mark is kept under a hash of its pair, so it outlives this page and lapses when a text changes.
const marks = new Map();
let areMarksKept = true;
function stored(action) {
  try {
    return action(localStorage);
  } catch {
    areMarksKept = false;
  }
}
const markOf = (row) => marks.get(row.dataset.id) ?? "";
const marked = (mark) => rows.filter((row) => markOf(row) === mark);

function show() {
  const [flag, mark, words] = [byId("flag").value, byId("marked").value, plain(byId("search").value.trim())];
  for (const row of rows) {
    const flags = row.dataset.flags.split(" ").filter(Boolean);
    const hasFlag = flag === "*" ? flags.length > 0 : flag === "" || flags.includes(flag);
    row.hidden = !(hasFlag && (mark === "*" || markOf(row) === mark) && searched.get(row).includes(words));
    row.dataset.mark = markOf(row);
    for (const button of row.querySelectorAll("[aria-pressed]")) {
      button.setAttribute("aria-pressed", button.dataset.mark === markOf(row));
    }
  }
  const [errors, sound] = [marked("error").length, marked("sound").length];
  byId("shown").textContent =
    `${rows.filter((row) => !row.hidden).length} shown. Real errors: ${errors}. False alarms: ${sound}.` +
    (areMarksKept ? "" : " This browser does not keep the marks: save them before you leave.");
}

function sort() {
  const key = byId("order").value;
  byId("rows").append(...[...rows].sort((a, b) => a.dataset[key] - b.dataset[key]));
}

function restore() {
  for (const { dataset } of rows) marks.set(dataset.id, stored((kept) => kept.getItem(`cnrc-sts ${dataset.id}`)));
  sort();
  show();
}

function save(name, type, content) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
}

// A spreadsheet would run a cell that starts like a formula.
const cell = (value) => `"${String(value ?? "").replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;

byId("save-errors").addEventListener("click", () => {
  const table = marked("error").map((row) => {
    const { file, line, key, texts, score, risk } = unitOf(row);
    return [file, line, key, ...texts, row.dataset.flags, reasonsOf(row).join(" "), score, risk];
  });
  table.unshift(["file", "line", "key", "source", "target", "flags", "reasons", "score", "risk"]);
  save("errors.csv", "text/csv", `\ufeff${table.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`);
});

byId("save-accepted").addEventListener("click", ({ target }) => {
  const sameAs = (units) => ({ texts }) => units.some((unit) => `${unit.texts}` === `${texts}`);
  const isMarked = sameAs([...marked("sound"), ...marked("error")].map(unitOf));
  const earlier = JSON.parse(target.dataset.earlier).filter((finding) => !isMarked(finding));
  const added = marked("sound").map(unitOf).map(({ file, key, texts }) => ({ file, key, texts }));
  save("accepted.json", "application/json", `${JSON.stringify({ findings: [...earlier, ...added] }, null, 2)}\n`);
});

byId("rows").addEventListener("click", ({ target }) => {
  if (!target.matches("button[data-mark]")) return;
  const row = target.closest("article");
  const [mark, key] = [markOf(row) === target.dataset.mark ? "" : target.dataset.mark, `cnrc-sts ${row.dataset.id}`];
  marks.set(row.dataset.id, mark);
  stored((kept) => (mark ? kept.setItem(key, mark) : kept.removeItem(key)));
  show();
});
byId("controls").addEventListener("input", show);
byId("controls").addEventListener("change", show);
byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("order").addEventListener("change", sort);
// After Back, a browser may put the controls back as they were, and does so late.
addEventListener("pageshow", () => setTimeout(restore));
restore();
