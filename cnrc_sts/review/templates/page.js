function light(word) {
  document.querySelectorAll(".lit").forEach((each) => each.classList.remove("lit"));
  const links = word.dataset?.links?.split(" ").filter(Boolean) ?? [];
  const lit = links.flatMap((link) => [...word.closest(".pair").querySelectorAll(`[data-links~="${link}"]`)]);
  lit.forEach((each) => each.classList.add("lit"));
  return lit.filter((each) => each.parentNode !== word.parentNode);
}

document.addEventListener("mouseover", ({ target }) => light(target));

// A pair is one stop for Tab, and the arrow keys move within it.
document.addEventListener("keydown", (event) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const pair = event.target.closest?.(".pair");
  if (!step || !pair || event.altKey || event.shiftKey) return;
  const words = [...pair.querySelectorAll("[data-links]")];
  const word = words[words.indexOf(event.target) + step];
  if (!word) return;
  event.preventDefault();
  word.tabIndex = -1;
  word.focus();
  const partners = light(word).map((each) => each.textContent);
  document.getElementById("partner").textContent = `${word.textContent}: ${partners.join(", ") || "no partner"}`;
});
