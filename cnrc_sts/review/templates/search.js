// A search reads what the page shows of a pair's texts and key, whatever their case and accents.
const SEARCHED = ".text, .key";
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ").replace(/[‘’]/g, "'").replace(/[“”„«»]/g, '"').replace(/\s/g, " ");
const searchable = new Map();

function holds(row, words) {
  if (!words) return true;
  if (!searchable.has(row)) searchable.set(row, [...row.querySelectorAll(SEARCHED)].map((each) => plain(each.textContent)));
  return searchable.get(row).some((text) => text.includes(words));
}

// Which of a text's UTF-16 units are part of a hit.
function hitsIn(text, words) {
  const owners = []; // For each unit of the plain text, where its character starts.
  let [folded, at] = ["", 0];
  for (const character of text) {
    folded += plain(character);
    while (owners.length < folded.length) owners.push(at);
    at += character.length;
  }
  const isHit = new Array(text.length).fill(false);
  for (let start = folded.indexOf(words); start >= 0; start = folded.indexOf(words, start + words.length)) {
    isHit.fill(true, owners[start], owners[start + words.length] ?? text.length);
  }
  return isHit;
}

function highlight(element, words) {
  const isHit = hitsIn(element.textContent, words);
  const [walker, nodes] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  let offset = 0;
  for (const node of nodes) {
    const own = isHit.slice(offset, (offset += node.length));
    const parts = [];
    for (let start = 0, end; start < own.length; start = end) {
      end = own.includes(!own[start], start) ? own.indexOf(!own[start], start) : own.length;
      const textContent = node.data.slice(start, end);
      parts.push(own[start] ? Object.assign(document.createElement("mark"), { textContent }) : textContent);
    }
    node.replaceWith(...parts);
  }
}

function showHits(rows, words) {
  for (const hit of document.querySelectorAll("mark")) {
    const parent = hit.parentNode;
    hit.replaceWith(hit.textContent);
    parent.normalize();
  }
  for (const row of words ? rows : []) row.querySelectorAll(SEARCHED).forEach((each) => highlight(each, words));
}
