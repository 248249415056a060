// Hands a shared device from one child to the next. Each child has a page of their own, so this only
// covers the last child's and opens the next.

import { screenChangedUnasked } from "../play/guard.js";
import { onBoard } from "../play/live.js";

// Long enough to see that a move was right.
const GLANCE_MS = 2_500;

const byId = (id) => document.getElementById(id);
const { classList } = document.body;
const isCovered = () => classList.contains("covered");

let timer = null;

function open({ dataset }) {
  // Not `assign`: going back must not show the last child's cards.
  location.replace(dataset.to);
}

function passOn() {
  if (!byId("pass") || isCovered()) return;
  if (classList.contains("open-hands")) return open(byId("pass"));
  classList.add("covered");
  screenChangedUnasked(byId("cover"));
  byId("uncover").focus();
}

// A correction stays up until its child has read it.
const mayPassUnasked = () => !byId("whose").dataset.waits && !document.querySelector(".game .feedback.warning");

onBoard(({ board }) => {
  const over = board.dataset.status !== "playing";
  classList.toggle("their-turn", "due" in board.dataset);
  classList.toggle("game-over", over);
  if (over) classList.remove("covered");
  if (isCovered()) return byId("uncover")?.focus();
  if (!byId("pass")) {
    clearTimeout(timer);
    timer = null;
    return;
  }
  if (timer === null) screenChangedUnasked(byId("pass"));
  byId("pass-on").focus();
  timer ??= setTimeout(() => mayPassUnasked() && passOn(), GLANCE_MS);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#pass-on")) passOn();
  else if (target.closest("#uncover")) open(byId("uncover"));
});

// The second half of the tap that opened this page must not play a card.
screenChangedUnasked(byId("main"));
