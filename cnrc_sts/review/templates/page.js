const byId = (id) => document.getElementById(id);
const WORD = ".text > span";

// Lights a word with what stands for it in the other text, and says so in the footer.
function light(word) {
  document.querySelectorAll(".lit").forEach((each) => each.classList.remove("lit"));
  if (!word) return;
  const partners = (kind) => {
    const numbers = word.dataset[kind]?.split(" ") ?? [];
    const alike = numbers.flatMap((each) => [...word.closest(".pair").querySelectorAll(`[data-${kind}~="${each}"]`)]);
    return [...new Set(alike)].filter((each) => each.parentNode !== word.parentNode);
  };
  const [against, matches, nearest] = ["difference", "link", "nearest"].map(partners);
  [word, ...against, ...matches, ...nearest].forEach((each) => each.classList.add("lit"));
  const listed = (words) => words.map((each) => each.textContent.trim()).filter(Boolean).join(" ");
  if (against.length) return `${word.textContent} differs from ${listed(against)}`;
  if (matches.length) return `${word.textContent}: ${listed(matches)}`;
  if (nearest.length) return `${word.textContent}: no close match; the nearest is ${listed(nearest)}`;
  return word.matches(".flagged, .unaligned") ? `${word.textContent}: no partner` : word.textContent;
}

document.addEventListener("mouseover", ({ target }) => light(target.closest(WORD)));
document.addEventListener("click", ({ target }) => {
  if (target.closest(".text")) byId("partner").textContent = light(target.closest(WORD)) ?? "";
});
document.addEventListener("focusout", ({ target }) => {
  if (target.matches(WORD)) byId("partner").textContent = light(null) ?? "";
});

// A pair is one stop for Tab, and the arrow keys move within it.
document.addEventListener("keydown", (event) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const pair = event.target.closest?.("[data-words]");
  if (!step || !pair || event.altKey || event.shiftKey || event.ctrlKey || event.metaKey) return;
  const words = [...pair.querySelectorAll(WORD)].filter((each) => each.textContent.trim());
  const word = words[words.indexOf(event.target) + step];
  if (!word) return;
  event.preventDefault();
  word.tabIndex = -1;
  word.focus();
  byId("partner").textContent = light(word);
});
