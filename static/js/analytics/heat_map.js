// A heat map has hundreds of links. Tab stops at one of them, and the arrow keys move it.

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

function nextLink(table, cell, [down, across]) {
  let row = cell.parentElement.rowIndex;
  let column = cell.cellIndex;
  for (;;) {
    row += down;
    column += across;
    const next = table.rows[row]?.cells[column];
    if (!next || next.querySelector("a")) return next?.querySelector("a");
  }
}

for (const table of document.querySelectorAll("[data-arrow-keys]")) {
  const links = table.querySelectorAll("a");
  let current = links[0];
  for (const link of links) link.tabIndex = link === current ? 0 : -1;

  table.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    if (!STEPS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    nextLink(table, event.target.closest("th, td"), STEPS[event.key])?.focus();
  });
}
