// A mark is kept under a hash of its pair and its place, so it outlives this page and lapses when a text
// changes. The browser's storage is read every time, since another tab may have written to it.
const unkept = new Map(); // The marks that the browser refused.
const flagsOf = (row) => row.dataset.flags.split(" ").filter(Boolean);
const keyOf = (row) => `cnrc-sts ${row.dataset.id}`;

function storedMark(row) {
  if (unkept.has(keyOf(row))) return unkept.get(keyOf(row));
  try {
    return localStorage.getItem(keyOf(row)) ?? "";
  } catch {
    return "";
  }
}

function storeMark(row, stored) {
  try {
    if (stored) localStorage.setItem(keyOf(row), stored);
    else localStorage.removeItem(keyOf(row));
    unkept.delete(keyOf(row));
  } catch {
    unkept.set(keyOf(row), stored);
  }
}

// A mark is stored with the flags that were shown. A false alarm does not cover one that came later.
const toStored = (row, mark) => mark && [mark, ...flagsOf(row)].join(" ");

function markOf(row) {
  const [mark, ...seen] = storedMark(row).split(" ");
  return mark === "sound" && !flagsOf(row).every((flag) => seen.includes(flag)) ? "" : mark;
}

function download(name, type, content) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
}

// A spreadsheet would run a cell that starts like a formula.
const cell = (value) => `"${String(value ?? "").replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;

function saveErrors(rows) {
  const table = rows.map((row) => {
    const { file, line, key, language, texts, score, risk } = unitOf(row);
    const reasons = [...row.querySelectorAll(".reasons li")].map((item) => item.textContent).join(" ");
    return [file, line, key, ...texts, row.dataset.flags, reasons, score, risk, row.dataset.severity, language];
  });
  table.unshift("file line key source target flags reasons score risk severity language".split(" "));
  download("errors.csv", "text/csv", `\ufeff${table.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`);
}

// A pair with no flag may be near the threshold of `meaning`. If it is a real error, what silenced it goes.
function saveAccepted(earlier, sound, errors) {
  const revoked = errors.filter((row) => !flagsOf(row).length).map(unitOf);
  const covers = (entry, { file, key, texts }) =>
    JSON.stringify(entry.texts) === JSON.stringify(texts) && (!entry.here_only || (entry.file === file && entry.key === key));
  const kept = earlier.filter((entry) => !revoked.some((unit) => covers(entry, unit)));
  const added = sound.flatMap((row) => {
    const { file, key, language, texts } = unitOf(row);
    const flags = (row.dataset.flags || "meaning").split(" ");
    return flags.map((flag) => ({ file, key, language, flag, texts, here_only: true }));
  });
  const findings = [...new Map([...kept, ...added].map((entry) => [JSON.stringify(entry), entry])).values()];
  download("accepted.json", "application/json", `${JSON.stringify({ findings }, null, 2)}\n`);
}
