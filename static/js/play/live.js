// Keeps the board up to date and sends moves. A game's own script needs only what this exports.

import { announce, announceChanges } from "../announce.js";
import { screenChanged } from "./guard.js";
import { openLink } from "./link.js";

export { announce, screenChanged };

const RESEND_MS = 3_000;
const REFUSAL_MS = 5_000;
const RESULT_MS = 6_000; // how long a result stays up before the next game calls
const FRESH_SECONDS = 3;

const byId = (id) => document.getElementById(id);
const sequence = () => Number(byId("board").dataset.sequence);
const listeners = { board: [], refusal: [], fragment: [], interruption: [] };

let prompt = null;
let pending = null;
let swappedAt = 0;
let lapAt;
// Whether the child has had this prompt in front of them ever since it appeared.
let timed = false;
let refusalTimer;

/** Calls `listener({board, fresh})` now and after each swap. `fresh`: this seat has a new prompt. */
export function onBoard(listener) {
  listeners.board.push(listener);
  listener({ board: byId("board"), fresh: true });
}

/** Calls `listener(code)` when the server refuses a move, which then may be sent again. */
export function onRefusal(listener) {
  listeners.refusal.push(listener);
}

/** Calls `listener(element)` with each fragment from the server that has this id. */
export function onFragment(id, listener) {
  listeners.fragment.push((fragment) => fragment?.id === id && listener(fragment));
}

/** Calls `listener()` when the tab is hidden or the line is lost, which makes any time false. */
export function onInterruption(listener) {
  listeners.interruption.push(listener);
}

/** Sends a message that is no move, once. With `post`, it goes round the socket. */
export function sendAside(message, { post }) {
  link.send(message, { post });
}

/** Whether this seat may move, and has no move on its way. */
export function canMove() {
  return !pending && "due" in byId("board").dataset;
}

/** Milliseconds since the prompt appeared, or since the last lap. */
export function lap() {
  const since = lapAt;
  lapAt = performance.now();
  return Math.floor(lapAt - since);
}

/** Sends a move, and keeps sending it until it is answered. The server applies it once. */
export function send(move, times = {}) {
  if (!canMove()) return false;
  pending = { message: { prompt: Number(prompt), move, times: timed ? times : {} }, sentAt: performance.now() };
  byId("refused").hidden = true;
  link.send(pending.message);
  return true;
}

function receive(html) {
  const fragment = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  const ahead = Number(fragment?.dataset.sequence) > sequence();
  if (fragment?.id === "board" && ahead) swapBoard(html);
  else if (fragment?.id === "heartbeat" && (ahead || isOver())) link.refresh();
  else if (fragment?.id === "refusal") showRefusal(fragment);
  else if (fragment?.id === "go") goTo(fragment.getAttribute("href"));
  for (const listener of listeners.fragment) listener(fragment);
}

function swapBoard(html) {
  const before = byId("board").dataset;
  htmx.swap(byId("board"), html, { swapStyle: "outerHTML", settleDelay: 0 });
  swappedAt = performance.now();
  const answered = Boolean(pending);
  const fresh = notePrompt();
  const board = byId("board");
  if (["prompt", "status", "paused"].some((part) => board.dataset[part] !== before[part])) screenChanged();
  for (const listener of listeners.board) listener({ board, fresh });
  announceChanges(board, fresh && answered);
  // After a moment, so that the key that made the last move cannot also start a new game.
  if (isOver()) setTimeout(() => byId("again")?.focus(), 800);
}

function notePrompt() {
  const { dataset } = byId("board");
  const fresh = dataset.prompt !== prompt;
  if (fresh) {
    prompt = dataset.prompt;
    pending = null;
    lapAt = performance.now();
    timed = !document.hidden && Number(dataset.age) < FRESH_SECONDS;
  }
  if ("paused" in dataset) timed = false;
  if (!("due" in dataset)) pending = null;
  return fresh;
}

function showRefusal({ textContent, dataset }) {
  link.refresh();
  // A repeat of a move that has landed is refused too, but the child did nothing wrong.
  if (!pending || (pending.repeated && ["stale", "over"].includes(dataset.code))) return;
  pending = null;
  Object.assign(byId("refused"), { textContent, hidden: false });
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => {
    byId("refused").hidden = true;
  }, REFUSAL_MS);
  for (const listener of listeners.refusal) listener(dataset.code);
}

function isOver() {
  return ["finished", "stopped"].includes(byId("board").dataset.status);
}

function goTo(url) {
  byId("next-game").hidden = false;
  const finished = byId("board").dataset.status === "finished";
  setTimeout(() => location.replace(url), finished ? RESULT_MS - (performance.now() - swappedAt) : 0);
}

/** Call this when the child cannot see the game. */
export function interrupt() {
  timed = false;
  for (const listener of listeners.interruption) listener();
}

function resend() {
  const now = performance.now();
  if (pending && now - pending.sentAt > RESEND_MS) {
    Object.assign(pending, { sentAt: now, repeated: true });
    link.send(pending.message, { post: true });
  }
}

notePrompt();
if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") timed = false;
announceChanges(byId("board"));

const link = openLink({
  sequence,
  onFragment: receive,
  onLost: interrupt,
  onReachable(reachable) {
    byId("offline").hidden = reachable;
    if (!reachable) interrupt();
  },
});

document.addEventListener("visibilitychange", interrupt);
// Scripts move the focus too, so `:focus-visible` does not show that the child has a keyboard.
addEventListener("keydown", () => document.body.classList.add("by-keyboard"), { capture: true });
setInterval(resend, 1_000);
