// For the guided first game: what to press next on Factor Match's screen, to make a given move.

import { coach } from "../guide/coach.js";

const byId = (id) => document.getElementById(id);
const key = (number) => document.querySelector(`#pad [data-key="${number}"]`);

function nextPress(move) {
  const held = [...byId("hand").children];
  const picked = held.filter((card) => card.ariaPressed === "true").map((card) => card.dataset.card);
  const cards = { draw: [], change: ["change"], play: [move.along_with, String(move.card)] };
  const wanted = cards[move.action].filter(Boolean);
  const completing = byId("caller").dataset.step === "complete";

  const stray = picked.find((name) => !wanted.includes(name));
  const inHand = (name) => held.find((card) => card.dataset.card === name);
  // A call cannot be taken back, but a card that was to go with it can.
  if (stray) return { at: completing ? inHand(stray) : byId("put-back"), cue: "put_back" };
  const missing = inHand(wanted.find((name) => !picked.includes(name)));
  if (missing) return { at: missing, cue: "pick", card: missing.textContent.trim() };
  if (move.action === "draw") return { at: byId("draw"), cue: "draw" };
  if (move.action === "change") return { at: byId("pad"), cue: "name" };
  return { ...move, at: key(completing ? move.partner : move.factor), cue: completing ? "complete" : "call" };
}

coach({ nextPress, hidden: ".your-turn > :not(.banner), .bubbles" });
