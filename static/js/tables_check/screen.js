// The check's clock. It runs here, from when a question appears, so a slow line costs a child no time.

import { announce, wordsOf } from "../announce.js";
import { canMove, onBoard, onRefusal, screenChanged, send } from "../play/live.js";
import { Answering } from "../questions/answering.js";

// A voice may never say that it has finished.
const LONGEST_READING_MS = 4_000;
const TICK_MS = 50;

const byId = (id) => document.getElementById(id);
const check = () => document.querySelector(".tables-check");
const { toAnswer, between, byButton } = byId("pace").dataset;
const [answerMs, betweenMs] = [toAnswer * 1000, between * 1000];

// "ready" waits for the button, "between" is the pause, and "question" takes an answer.
let showing = "ready";
let [pausedAt, askedAt, readingSince, wasRead] = [0, 0, null, false];

const answering = new Answering(document.querySelector(".answering"), {
  isOpen: () => showing === "question" && canMove(),
  onAnswer: (given) => handIn("answer", given),
});

function show(part, { fresh = true } = {}) {
  showing = part;
  const question = document.querySelector(".question");
  check().dataset.showing = part;
  byId("begin").hidden = part !== "ready" || !question;
  if (part === "ready" || !question) answering.close();
  else answering.ask(question, { fresh });
}

function wait() {
  show("ready");
  byId("begin").focus();
  if (byId("ready")) announce(wordsOf(byId("ready")));
}

function pause() {
  pausedAt = performance.now();
  show("between");
}

function ask() {
  show("question");
  answering.focus();
  askedAt = performance.now();
  const reading = announce(document.querySelector(".equation").getAttribute("aria-label"));
  [readingSince, wasRead] = [reading && askedAt, Boolean(reading)];
  const thisOne = askedAt;
  for (const end of ["end", "error"]) {
    reading?.addEventListener(end, () => readingSince === thisOne && (readingSince = null));
  }
}

function handIn(action, given) {
  // A child can answer while the voice is still reading, so those times would mean nothing.
  const isTimed = given !== null && !wasRead;
  send({ action, given }, isTimed ? { answer: Math.floor(Math.min(performance.now() - askedAt, answerMs)) } : {});
  pause();
}

function tick() {
  const now = performance.now();
  if (showing === "between" && canMove() && now - pausedAt >= betweenMs) ask();
  if (showing !== "question") return;
  if (readingSince !== null && now - readingSince < LONGEST_READING_MS) askedAt = now;
  const left = Math.max(0, answerMs - (now - askedAt));
  byId("seconds").textContent = Math.ceil(left / 1000);
  check().style.setProperty("--left", `${(100 * left) / answerMs}%`);
  const typed = document.querySelector(".blank").textContent;
  if (!left) handIn("time_up", typed ? Number(typed) : null);
}

onBoard(({ board, fresh }) => {
  const startsByButton = "first" in check().dataset || byButton !== undefined || showing !== "between";
  if (!("due" in board.dataset) || (fresh && startsByButton)) wait();
  else show(showing, { fresh });
});
onRefusal(wait);

byId("begin").addEventListener("click", () => {
  screenChanged();
  if ("first" in check().dataset) pause();
  else ask();
});
// A question that the child cannot see does not use up their time.
document.addEventListener("visibilitychange", () => document.hidden && wait());
document.addEventListener("keydown", (event) => answering.takeKey(event));
setInterval(tick, TICK_MS);
