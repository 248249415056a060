// The read aloud aid on every page of a child's: the page's first words, any that are touched, and a button.

import { isHeard, lastSaid, speakNow, wordsOf } from "./announce.js";

const TEXT = "h1, h2, h3, p, li, dt, dd, th, td, figcaption, legend";
const CONTROLS = "a, button, input, label, select, summary";

const main = document.getElementById("main");
// A game says its own news.
const isGame = Boolean(document.getElementById("board"));

/** All that can be seen in `part`, a sentence at a time. */
function read(part) {
  const wanted = `${TEXT}, ${CONTROLS}, [role=img]`;
  return [...part.querySelectorAll(wanted)]
    .filter((piece) => piece.getClientRects().length && !piece.parentElement.closest(wanted))
    .map((piece) => piece.getAttribute("aria-label") ?? wordsOf(piece))
    .filter(Boolean)
    .map((words) => (/\p{P}$/u.test(words) ? words : `${words}.`))
    .join(" ");
}

function opening() {
  const first = main.querySelectorAll(":scope > .note, h1, [data-announce]");
  return isGame ? lastSaid() : [...first].map(wordsOf).join(". ");
}

// Safari drops speech until the page has spoken inside a tap, so each of these speaks at once.
function onPress({ target, type }) {
  const touched = type === "click" && !target.closest(CONTROLS) && target.closest(TEXT);
  if (type === "click" && target.closest("#say-again")) speakNow(isGame ? lastSaid() : read(main));
  else if (touched) speakNow(wordsOf(touched));
  else if (!isHeard() && !speechSynthesis.speaking) speakNow(opening());
}

if ("speechSynthesis" in window) {
  if (!isGame) speakNow(opening());
  for (const type of ["click", "keydown"]) addEventListener(type, onPress, { capture: true });
} else {
  document.getElementById("say-again").hidden = true;
}
