// Tells the server that the child is at work, and looks after the notices of a bot moving for them.

import { screenChangedUnasked } from "./guard.js";
import { canMove, onBoard, onInterruption, screenChanged, sendAside } from "./live.js";

const STILL_WORKING_MS = 10_000;

const byId = (id) => document.getElementById(id);

let activeAt, reportedAt, botMovesAt;
let draft = null;
let draftUnsent = false;
let wasWarned = false;
// Which of the bot's moves the child has said OK to.
let noted = null;

/** The move that the child has half made. If their time runs out, the game may hand it in. */
export function keepDraft(move) {
  [draft, draftUnsent] = [move, true];
}

function report(extra = {}) {
  if (!canMove()) return;
  [reportedAt, draftUnsent] = [performance.now(), false];
  sendAside({ prompt: Number(byId("board").dataset.prompt), move: null, draft, ...extra }, {});
}

function noteActivity({ target }) {
  activeAt = performance.now();
  // The warning must not vanish from under a finger that is pressing it.
  if (target.closest?.("#warning")) return;
  if (activeAt - reportedAt > (byId("warning") ? 1_000 : STILL_WORKING_MS)) report();
}

function eachSecond() {
  const now = performance.now();
  const nudgeAfter = Number(byId("board").dataset.nudgeAfter) * 1000;
  byId("nudge").hidden = !(nudgeAfter && canMove() && now - activeAt > nudgeAfter && !byId("warning"));
  if (byId("countdown")) byId("countdown").textContent = Math.max(0, Math.round((botMovesAt - now) / 1000));
  if (draftUnsent) report();
}

onBoard(({ fresh }) => {
  const now = performance.now();
  if (fresh) [activeAt, reportedAt, draft, draftUnsent] = [now, now, null, false];
  const [warning, stoodIn] = ["warning", "stood-in"].map(byId);
  if (warning) botMovesAt = now + byId("countdown").dataset.seconds * 1000;
  if (warning && !wasWarned) screenChangedUnasked(warning);
  wasWarned = Boolean(warning);
  if (stoodIn) stoodIn.hidden = stoodIn.dataset.sequence === noted;
  eachSecond();
});

// It may not have arrived.
onInterruption(() => {
  draftUnsent = Boolean(draft);
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "more-time") report({ more_time: true });
  else if (target.id === "noted") [noted, byId("stood-in").hidden] = [byId("stood-in").dataset.sequence, true];
  else return;
  screenChanged();
});
for (const type of ["pointerdown", "keydown", "wheel"]) document.addEventListener(type, noteActivity, true);
setInterval(eachSecond, 1_000);
