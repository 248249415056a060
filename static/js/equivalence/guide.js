// For the guided first game: what to press next on the Equivalence Game's screen, to make a given move.

import { wordsOf } from "../announce.js";
import { coach } from "../guide/coach.js";
import { bench } from "./building.js";
import { inHand, onBench } from "./drawing.js";

const byId = (id) => document.getElementById(id);
const isShown = (button) => !button.closest("[hidden]");
const press = (button) => ({ at: button, cue: "press", button: wordsOf(button) });

/** Whether a fraction, perhaps half built, can still become the one that is wanted. */
const fits = (built, wanted) => built.every((card, side) => card === null || card === wanted[side]);

/** The next press that brings the bench nearer to these fractions, in any order. None if it has them. */
function toBuild(fractions) {
  const toMake = [...fractions];
  let unfinished;
  // Whole fractions first, so that a half-built one is matched with what is left.
  const order = [...bench.numbers.entries()].sort(([, a], [, b]) => a.includes(null) - b.includes(null));
  for (const [at, built] of order) {
    const found = toMake.findIndex((wanted) => fits(built, wanted));
    if (found < 0) return toMend(at, built, toMake);
    const [wanted] = toMake.splice(found, 1);
    if (built.includes(null) && !(unfinished?.at < at)) unfinished = { at, wanted, side: built.indexOf(null) };
  }
  const { wanted, side } = unfinished ?? { wanted: toMake[0], side: 0 };
  if (!wanted) return null;
  const card = wanted[side];
  const place = bench.hand.findIndex((each, at) => each === card && bench.isFree(at));
  return { at: inHand(place), cue: side ? "bottom" : "top", card };
}

function toMend(at, built, toMake) {
  const upsideDown = !built.includes(null) && toMake.some((wanted) => fits([built[1], built[0]], wanted));
  if (upsideDown) return { at: byId(`flip-${at}`), cue: "flip" };
  const side = built[1] === null ? 0 : 1;
  return { at: onBench(bench.fractions[at][side]), cue: "take_back", card: built[side] };
}

function nextPress({ action, fractions, pattern, row }) {
  if (isShown(byId("keep-playing"))) return press(byId("keep-playing"));
  const building = toBuild(fractions);
  if (building) return building;
  if (isShown(byId("no-run"))) {
    return press(pattern ? document.querySelector(`[data-pattern="${pattern}"]`) : byId("no-run"));
  }
  if (action === "add") return { at: document.querySelector(`[data-row="${row}"]`), cue: "add" };
  return press(byId(action.replace("_", "-")));
}

coach({ nextPress, hidden: ".corner, .corner *, .bare > p, .talk .prompt, .invitation, #what-next" });
