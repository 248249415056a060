// Adding up a big hand one stack at a time. The child does every addition, and the screen keeps their
// last answer for the next. Only the total is sent, so no step is judged.

import { announce } from "../announce.js";
import { screenChanged } from "../play/live.js";
import { keepWork } from "./reload.js";
import { focusTotal, setTotal, writtenTotal } from "./total.js";
import { showTip, words } from "./words.js";

const FEWEST_STACKS = 3;
const byId = (id) => document.getElementById(id);

let labels = [];
// The first stack's subtotal and then the child's answers, one for each stack that is ticked off.
let soFar = [];

const subtotal = (at) => labels[at].dataset.subtotal;
const hasMoreSteps = () => isStepping() && soFar.length < labels.length - 1;

export const isStepping = () => soFar.length > 0;

/** Call this for each new hand, with the steps that were kept through a reload. */
export function offerSteps(kept = []) {
  labels = [...byId("hand").querySelectorAll(".subtotal")];
  soFar = labels.length ? kept : [];
  draw();
}

/** Takes what is written as the answer to a step. False if it is the total instead. */
export function takeStep() {
  if (!hasMoreSteps()) return false;
  const answer = writtenTotal();
  if (/^\d{1,5}$/.test(answer)) goTo([...soFar, String(Number(answer))]);
  else showTip(words("noStep"));
  return true;
}

function goTo(steps, written = "") {
  soFar = steps;
  keepWork({ steps });
  setTotal([written, "", ""]);
  screenChanged();
  draw();
  focusTotal();
  if (isStepping()) announce(words("step", { soFar: soFar.at(-1), next: subtotal(soFar.length) }));
}

function draw() {
  const stepping = isStepping();
  labels.forEach(({ parentElement: stack }, at) => {
    stack.setAttribute("aria-pressed", at < soFar.length);
    stack.classList.toggle("adding", stepping && at === soFar.length);
  });
  byId("step-sum").textContent = stepping ? `${soFar.at(-1)} + ${subtotal(soFar.length)} =` : "";
  byId("step-sum").hidden = byId("step-back").hidden = !stepping;
  byId("my-total").hidden = stepping;
  byId("in-steps").hidden = stepping || labels.length < FEWEST_STACKS;
  byId("step-done").hidden = !hasMoreSteps();
  byId("send-total").hidden = hasMoreSteps();
}

byId("in-steps").addEventListener("click", () => goTo([subtotal(0)]));
byId("step-back").addEventListener("click", () => goTo(soFar.slice(0, -1), soFar.length > 1 ? soFar.at(-1) : ""));
