// Typing an answer, and pausing on a correction until the child has read it.

import { announce, wordsOf } from "../announce.js";
import { canMove, lap, onBoard, screenChanged, send } from "../play/live.js";

const LONGEST_ANSWER = 3;
const CHEER_MS = 1_500;
const YES_OR_NO = { y: 1, n: 0 };
const byId = (id) => document.getElementById(id);

let typed = "";
let correcting = false;
let answerMs = 0;

function mode() {
  const kind = document.querySelector(".check").dataset.kind;
  if (correcting) return "next";
  return kind === "equivalent_or_not" ? "yes-or-no" : "digits";
}

function draw() {
  document.querySelector(".check").classList.toggle("correcting", correcting);
  for (const id of ["digits", "yes-or-no", "next"]) byId(id).hidden = id !== mode();
  if (byId("given")) byId("given").textContent = typed;
}

function type(text) {
  if (!canMove()) return;
  typed = text.slice(0, LONGEST_ANSWER);
  draw();
  // So that Enter sends it.
  byId("go").focus();
}

function answer(given) {
  if (!canMove()) return;
  answerMs += lap();
  send({ action: "answer", given }, { answer: answerMs });
}

function moveOn() {
  correcting = false;
  screenChanged();
  // Reading the correction is no part of the next answer's time.
  lap();
  draw();
  announce(wordsOf(byId("question")));
}

onBoard(({ fresh }) => {
  if (fresh) {
    typed = "";
    answerMs = 0;
    correcting = Boolean(byId("correction") && byId("question"));
  }
  draw();
  if (fresh && correcting) byId("next").focus();
  // Left up, it would seem to be about the next answer.
  const cheer = document.querySelector(".cheer .feedback");
  setTimeout(() => cheer?.remove(), CHEER_MS);
});

byId("controls").addEventListener("click", ({ target }) => {
  const { digit, given } = target.dataset;
  if (digit) type(typed + digit);
  else if (given) answer(Number(given));
  else if (target.id === "rub-out") type(typed.slice(0, -1));
  else if (target.id === "go" && typed) answer(Number(typed));
  else if (target.id === "next") moveOn();
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey) return;
  if (mode() === "yes-or-no" && key.toLowerCase() in YES_OR_NO) answer(YES_OR_NO[key.toLowerCase()]);
  if (mode() !== "digits" || !/^(\d|Backspace)$/.test(key)) return;
  type(key === "Backspace" ? typed.slice(0, -1) : typed + key);
});
