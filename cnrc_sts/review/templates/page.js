document.addEventListener("mouseover", ({ target }) => {
  document.querySelectorAll(".lit").forEach((word) => word.classList.remove("lit"));
  for (const link of target.dataset?.links?.split(" ").filter(Boolean) ?? []) {
    target.closest(".pair").querySelectorAll(`[data-links~="${link}"]`).forEach((word) => word.classList.add("lit"));
  }
});

const list = document.getElementById("rows");
if (list) {
  const rows = [...list.children];
  const chooser = document.getElementById("flag");
  const filter = () => {
    for (const row of rows) {
      const flags = row.dataset.flags.split(" ").filter(Boolean);
      row.hidden = chooser.value === "*" ? !flags.length : chooser.value !== "" && !flags.includes(chooser.value);
    }
    document.getElementById("shown").textContent = `${rows.filter((row) => !row.hidden).length} shown`;
  };
  chooser.addEventListener("change", filter);
  filter();

  const buttons = document.querySelectorAll("button[data-key]");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const key = button.dataset.key;
      const order = button.dataset.order === "1" ? -1 : 1;
      buttons.forEach((other) => delete other.dataset.order);
      button.dataset.order = order;
      // Flagged rows come before the rest.
      const value = (row) => (key === "flags" ? row.dataset.flags || "~" : Number(row.dataset[key]));
      list.append(...[...rows].sort((a, b) => order * ((value(a) > value(b)) - (value(a) < value(b)))));
    });
  }
}
