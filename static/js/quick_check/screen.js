// Answering each question, and pausing on a correction until the child has read it.

import { announce, wordsOf } from "../announce.js";
import { canMove, lap, onBoard, screenChanged, send } from "../play/live.js";
import { Answering } from "../questions/answering.js";

const CHEER_MS = 1_500;
const byId = (id) => document.getElementById(id);

let correcting = false;
let answerMs = 0;

const answering = new Answering(document.querySelector(".answering"), {
  isOpen: canMove,
  onAnswer(given) {
    answerMs += lap();
    send({ action: "answer", given }, { answer: answerMs });
  },
  onMoveOn() {
    correcting = false;
    screenChanged();
    // Reading the correction is no part of the next answer's time.
    lap();
    draw({ fresh: true });
    answering.focus();
    announce(wordsOf(byId("question")));
  },
});

function draw({ fresh }) {
  const question = document.querySelector(".question");
  document.querySelector(".check").classList.toggle("correcting", correcting);
  if (correcting) answering.correct();
  else if (question) answering.ask(question, { fresh });
  else answering.close();
}

onBoard(({ fresh }) => {
  if (fresh) {
    answerMs = 0;
    correcting = Boolean(byId("correction") && byId("question"));
  }
  draw({ fresh });
  if (fresh && correcting) answering.focus();
  // Left up, it would seem to be about the next answer.
  const cheer = document.querySelector(".cheer .feedback");
  setTimeout(() => cheer?.remove(), CHEER_MS);
});

document.addEventListener("keydown", (event) => answering.takeKey(event));
