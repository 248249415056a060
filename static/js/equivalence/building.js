// Building fractions: a card goes from the hand to the bench, is flipped, or is taken back.

import { announce } from "../announce.js";
import { Bench } from "./bench.js";
import { drawBench, drawHand, inHand, onBench } from "./drawing.js";
import { focusHand } from "./keys.js";
import { travel, whereIs } from "./motion.js";
import { keepWork } from "./reload.js";
import { spoken, words } from "./words.js";

export const bench = new Bench();

const desk = document.getElementById("desk");

export function drawCards() {
  drawHand(bench);
  drawBench(bench, { sum: document.body.dataset.mode === "arranging" });
  document.body.classList.toggle("building", !bench.isEmpty);
  keepWork({ fractions: bench.fractions });
}

function changed(said) {
  const hadFocus = desk.contains(document.activeElement);
  drawCards();
  desk.dispatchEvent(new Event("built"));
  if (hadFocus && !document.activeElement.closest("#desk :is(button, input)")?.offsetParent) focusHand();
  announce(said);
}

export function put(place) {
  const at = bench.put(place);
  const [top, bottom] = bench.numbers[at];
  changed(bottom === null ? words("onTop", { card: top }) : spoken([top, bottom]));
  onBench(place).scrollIntoView({ block: "nearest", inline: "center" });
  travel(onBench(place), whereIs(inHand(place)));
}

export function takeBack(place) {
  if (place === undefined) return;
  const from = whereIs(onBench(place));
  bench.takeBack(place);
  changed(words("takenBack", { card: bench.hand[place] }));
  travel(inHand(place), from);
}

export function flip(at) {
  const before = bench.fractions[at].map((place) => [place, whereIs(onBench(place))]);
  bench.flip(at);
  changed(spoken(bench.numbers[at]));
  for (const [place, from] of before) travel(onBench(place), from);
}

export function takeAllBack() {
  bench.clear();
  changed(words("allBack"));
}
