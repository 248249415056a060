// The questions that a child is offered while the others take their turns.

import { announceAside, hushAside, wordsOf } from "../announce.js";
import { screenChanged, screenChangedUnasked } from "../play/guard.js";
import { onBoard, onFragment, onInterruption } from "../play/live.js";
import { Answering } from "../questions/answering.js";
import { answer, ask, isIdle, onReply, stopAsking } from "./exchange.js";
import { followPlace, isBorrowed, lay } from "./place.js";

const byId = (id) => document.getElementById(id);
const panel = byId("waiting");
const asked = panel.querySelector(".asked");
const picture = panel.querySelector(".our-picture");

// The question on show: `{ticket, card, shownAt}`, with no `shownAt` once its time would be false.
let offer = null;
// After a reload or a pause, the next offer may be one that the child has already thought about.
let seenBefore = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
// The child has turned to their cards, so a new question leaves the keyboard with them.
let planning = false;

const answering = new Answering(panel.querySelector(".answering"), {
  isOpen: () => !panel.hidden && !isTucked() && isIdle(),
  onAnswer: send,
  onMoveOn() {
    screenChanged();
    show("rest");
    ask();
  },
});

const isShowing = (what) => panel.dataset.showing === what;
const isTucked = () => panel.classList.contains("tucked");
const hasFocus = () => panel.contains(document.activeElement);

function isWaiting() {
  const { status, due, paused } = byId("board").dataset;
  return status === "playing" && due === undefined && paused === undefined;
}

function forgetTime() {
  if (offer) offer.shownAt = null;
}

function send(given) {
  const time = offer.shownAt && given !== undefined ? Math.floor(performance.now() - offer.shownAt) : undefined;
  planning = false;
  hushAside();
  answer(offer, given, time);
}

/** Shows a "question", a "correction", or the picture alone in a "rest". */
function show(what, ...content) {
  const hadFocus = hasFocus();
  panel.dataset.showing = what;
  asked.replaceChildren(...content);
  if (what === "question") answering.ask(content[0]);
  else if (what === "correction") answering.correct();
  else answering.close();
  if (hadFocus) panel.focus({ preventScroll: true });
  if (isWaiting()) open();
}

function open() {
  panel.hidden = false;
  lay();
  if (isTucked() || isShowing("rest")) return;
  screenChanged();
  if (!planning) answering.focus();
  announceAside(wordsOf(asked));
}

/** A correction that has not been dismissed comes back when the child next waits. */
function foldAway() {
  if (!panel.hidden && !isTucked() && !isShowing("rest")) screenChangedUnasked(panel);
  if (hasFocus()) document.activeElement.blur();
  hushAside();
  stopAsking();
  panel.hidden = true;
  panel.classList.remove("tucked");
  if (!isShowing("correction")) panel.dataset.showing = "rest";
}

function turnAway() {
  planning = true;
  forgetTime();
  hushAside();
}

function tuckAway() {
  const hadFocus = hasFocus();
  turnAway();
  panel.classList.add("tucked");
  if (hadFocus) (document.querySelector("#hand:not([hidden]) [tabindex='0']") ?? byId("bring-out")).focus();
}

function bringOut() {
  planning = false;
  panel.classList.remove("tucked");
  panel.focus({ preventScroll: true });
  open();
}

function showPicture(pieces) {
  if (picture.firstElementChild?.dataset.pieces !== pieces.dataset.pieces) picture.replaceChildren(pieces);
}

function showOffer({ ticket, card }, question) {
  const unwatched = document.hidden || isTucked() || planning || seenBefore;
  offer = { ticket, card, shownAt: unwatched ? null : performance.now() };
  seenBefore = false;
  show("question", question);
}

function showVerdict({ verdict, rest }, content) {
  if (verdict === "wrong") return show("correction", content);
  show("rest", content);
  if (!isWaiting()) return;
  if (verdict === "right") announceAside(wordsOf(content));
  ask(Number(rest));
}

onReply((reply) => {
  const { state, rest } = reply.dataset;
  const [pieces, content] = reply.children;
  showPicture(pieces);
  if (state === "answered") showVerdict(reply.dataset, content);
  else if (state === "closed") foldAway();
  else if (isShowing("correction")) open();
  else if (state === "offered") showOffer(reply.dataset, content);
  else {
    // Praise for the last answer stays up through the rest that follows it.
    if (panel.hidden || !asked.firstElementChild) show("rest", content);
    ask(Number(rest));
  }
});

onFragment("pieces", showPicture);
onInterruption(forgetTime);

// On a slow line a question can come before the game's own script has made a place for it.
panel.addEventListener("placed", () => {
  if (panel.hidden) return;
  forgetTime();
  open();
});

onBoard(({ board, fresh }) => {
  followPlace();
  if ("paused" in board.dataset && isShowing("question")) seenBefore = true;
  if (fresh) planning = false;
  if (fresh || !isWaiting()) foldAway();
  if (isWaiting() && panel.hidden && isIdle()) ask();
});

const BUTTONS = {
  skip: () => isShowing("question") && isIdle() && send(),
  "tuck-away": tuckAway,
  "bring-out": bringOut,
};
const KEYS = { s: "skip", escape: "tuck-away" };

// No press in the panel reaches the game's own script.
panel.addEventListener("click", (event) => {
  event.stopPropagation();
  const id = event.target.closest("button")?.id;
  if (!BUTTONS[id]) return;
  BUTTONS[id]();
  screenChanged();
});

panel.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (isTucked() || event.ctrlKey || event.metaKey || event.altKey) return;
  BUTTONS[KEYS[event.key.toLowerCase()]]?.();
  answering.takeKey(event);
});

function noteOtherPress({ target }) {
  if (!isWaiting() || panel.contains(target) || !target.closest("a, button:not([aria-disabled=true])")) return;
  turnAway();
  if (isBorrowed()) tuckAway();
}

function bringOutByKey({ key, ctrlKey, metaKey, altKey }) {
  if (key.toLowerCase() === "q" && !panel.hidden && !(ctrlKey || metaKey || altKey)) bringOut();
}

// A tap on the bare table leaves the keyboard nowhere, and the child goes on to type their answer.
function takeStrayKey(event) {
  if (event.target !== document.body || !isShowing("question") || panel.hidden || isTucked()) return;
  answering.takeKey(event);
}

document.addEventListener("click", noteOtherPress, { capture: true });
document.addEventListener("keydown", noteOtherPress, { capture: true });
document.addEventListener("keydown", bringOutByKey, { capture: true });
document.addEventListener("keydown", takeStrayKey);
