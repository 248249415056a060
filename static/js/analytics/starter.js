// Reveals the lesson starter a step at a time. The keys are those that a presenter's clicker sends.
import { announce, wordsOf } from "../announce.js";

const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const slides = [...document.querySelectorAll(".slide")];
const stops = [...document.querySelectorAll(".said, .step")];
const [back, next, fullScreen] = ["back", "next", "full-screen"].map((id) => document.getElementById(id));
let at = 0;

function show() {
  const slide = stops[at].closest(".slide");
  const coming = stops[at + 1];
  for (const each of slides) each.classList.toggle("current", each === slide);
  for (const [place, stop] of stops.entries()) stop.classList.toggle("shown", place <= at);
  back.ariaDisabled = at === 0;
  next.ariaDisabled = !coming;
  next.textContent = next.dataset[!coming ? "endLabel" : slide.contains(coming) ? "stepLabel" : "slideLabel"];
}

function move(by) {
  if (!stops[at + by]) return;
  at += by;
  show();
  stops[at].scrollIntoView({ block: "nearest" });
  announce(wordsOf(stops[at]));
}

back.addEventListener("click", () => move(-1));
next.addEventListener("click", () => move(1));
document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey) return;
  event.preventDefault();
  move(KEYS[event.key]);
});

fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => document.querySelector(".slides").requestFullscreen());
show();
