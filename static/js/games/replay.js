import { announce, wordsOf } from "../announce.js";

const KEYS = { ArrowLeft: "step-back", ArrowRight: "step-on" };

document.addEventListener("keydown", ({ key, altKey }) => {
  if (key in KEYS && !altKey) document.getElementById(KEYS[key]).click();
});

function showCurrentMove() {
  const current = document.querySelector('[aria-current="step"]');
  if (current) current.closest("ol").scrollTop = current.offsetTop - current.offsetHeight;
}

document.addEventListener("htmx:afterSettle", () => {
  showCurrentMove();
  announce(wordsOf(document.getElementById("this-move")));
});
showCurrentMove();
