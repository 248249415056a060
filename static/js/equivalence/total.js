// Writing a total as a whole number and a stacked fraction, by keyboard or on the pad.

import { keepWork } from "./reload.js";

const [whole, top, bottom] = ["whole", "top", "bottom"].map((id) => document.getElementById(id));
const pad = document.getElementById("digits");
let box = whole;

const filled = (input) => input.value.trim();

/** The total as the server reads it, such as "1 11/24", or null if half a fraction is missing. */
export function writtenTotal() {
  if (!filled(top) && !filled(bottom)) return filled(whole);
  if (filled(top) && filled(bottom)) return `${filled(whole)} ${filled(top)}/${filled(bottom)}`;
  (filled(top) ? bottom : top).focus();
  return null;
}

/** Fills the boxes with what was kept, or empties them. */
export function setTotal(typed = ["", "", ""]) {
  [whole.value, top.value, bottom.value] = typed;
  choose([bottom, top].find(filled) ?? whole);
  keepTotal();
}

function keepTotal() {
  keepWork({ total: [whole.value, top.value, bottom.value] });
}

export function focusTotal() {
  box.focus();
}

function choose(input) {
  box.classList.remove("chosen");
  box = input;
  box.classList.add("chosen");
}

// So that typing "1 11/24" or "35/24" straight through puts each number in its box.
function moveOn(event) {
  if (top.closest("[hidden]")) return;
  if (event.key === " ") {
    event.preventDefault();
    if (box === whole && filled(whole)) top.focus();
  } else if (event.key === "/") {
    event.preventDefault();
    if (!filled(top)) [top.value, whole.value] = [whole.value, ""];
    bottom.focus();
    keepTotal();
  }
}

for (const input of [whole, top, bottom]) {
  input.addEventListener("focus", () => choose(input));
  input.addEventListener("keydown", moveOn);
  input.addEventListener("input", keepTotal);
}

pad.addEventListener("click", ({ target }) => {
  if (target.dataset.digit) box.value += target.dataset.digit;
  else if (target.id === "rub-out") box.value = box.value.slice(0, -1);
  box.focus();
  keepTotal();
});
