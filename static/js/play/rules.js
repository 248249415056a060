// How to play opens over the game, so that the child stays present and keeps their work.

import { interrupt, onBoard } from "./live.js";

const byId = (id) => document.getElementById(id);
const rules = byId("rules");

let wasDue = false;

byId("how-to-play")?.addEventListener("click", (event) => {
  event.preventDefault();
  interrupt();
  rules.showModal();
  htmx.trigger("#rules-text", "opened");
});

// Keys pressed here are not for the game underneath.
rules.addEventListener("keydown", (event) => event.stopPropagation());

onBoard(({ board }) => {
  const due = "due" in board.dataset;
  if (due !== wasDue) byId("called-back").textContent = due ? byId("called-back").dataset.words : "";
  wasDue = due;
  if (!rules.open) return;
  interrupt();
  if (byId("warning") || "paused" in board.dataset) rules.close();
});
