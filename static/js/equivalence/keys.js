// A key goes to a card or a button, and Enter presses it. So a stray key never makes a move.

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const felt = document.getElementById("main");
const hand = document.getElementById("hand");
let digits = "";

const freeCards = () => [...hand.querySelectorAll(".card:not(.gap)")];

/** Gives the focus to the hand's one tab stop. */
export function focusHand() {
  hand.querySelector("[tabindex='0']")?.focus({ preventScroll: true });
}

function findCard(digit) {
  const starting = (start) => freeCards().find((card) => card.dataset.card.startsWith(start));
  digits = starting(digits + digit) ? digits + digit : digit;
  // The hand is in order, so 1 is found before 10.
  return starting(digits);
}

function findButton(key) {
  const marked = [...felt.querySelectorAll("[data-key]")];
  const buttons = marked.filter((button) => button.dataset.key === key && !button.closest("[hidden]"));
  // The newest fraction is the likeliest one to flip.
  if (key === "f") buttons.reverse();
  return buttons[(buttons.indexOf(document.activeElement) + 1) % buttons.length];
}

function findNeighbour(key) {
  const cards = [...hand.children];
  const at = cards.indexOf(document.activeElement);
  if (at < 0) return null;
  if (key === "Home" || key === "End") return cards.at(key === "Home" ? 0 : -1);
  return cards.at((at + ARROWS[key]) % cards.length);
}

export function listenForKeys({ takeBackLast }) {
  felt.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input")) return;
    let found;
    if (/^\d$/.test(key)) found = findCard(key);
    else if (key in ARROWS || key === "Home" || key === "End") found = findNeighbour(key);
    else if (key === "Backspace") takeBackLast();
    else found = findButton(key.toLowerCase());
    if (!/^\d$/.test(key)) digits = "";
    if (!found) return;
    event.preventDefault();
    found.focus();
  });

  hand.addEventListener("focusin", ({ target }) => {
    for (const card of hand.children) card.tabIndex = card === target ? 0 : -1;
  });
}
