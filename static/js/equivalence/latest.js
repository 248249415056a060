// Shows what has just changed on a new board, and keeps the child's place in its lists.

import { travel, whereIs } from "./motion.js";

const LAYING_MS = 450;
const byId = (id) => document.getElementById(id);
const scrolled = {};
let lastLaid = null;

// A phone hides its scroll bars, so the list itself shows which way there is more.
const HIDDEN_PX = 12;
const resizes = new ResizeObserver(markMore);

function markMore() {
  const rows = byId("rows");
  rows?.classList.toggle("more-above", rows.scrollTop > HIDDEN_PX);
  rows?.classList.toggle("more-below", rows.scrollHeight - rows.clientHeight - rows.scrollTop > HIDDEN_PX);
}

function noteScroll({ target }) {
  scrolled[target.id] = target.scrollTop;
  markMore();
}

byId("main").addEventListener("scroll", noteScroll, true);

export function showLatest(board, { before, game }) {
  for (const id of ["rows", "sums", "results"]) {
    if (byId(id)) byId(id).scrollTop = scrolled[id] ?? 0;
    else delete scrolled[id];
  }
  resizes.disconnect();
  if (byId("rows")) resizes.observe(byId("rows"));
  const laid = board.querySelectorAll("#rows .fraction").length;
  const sameRound = before.phase === "laying" && game.phase === "laying";
  if (sameRound && laid > lastLaid) showLaid(board);
  if (sameRound && Number(game.pile) < Number(before.pile)) showPickedUp(before.hand, game.hand);
  lastLaid = laid;
}

function showLaid(board) {
  const row = board.querySelector(".latest");
  const player = byId(`player-${byId("news")?.dataset.seat}`);
  if (!player) return;
  // Not under the finger of a child who is choosing a row.
  if (!document.body.classList.contains("can-add")) row?.scrollIntoView({ block: "nearest" });
  travel(row, whereIs(player.matches(".me") ? byId("bench") : player), LAYING_MS);
}

function showPickedUp(before, after) {
  const copies = (hand, card) => hand.split(" ").filter((each) => each === card).length;
  for (const card of new Set(after.split(" "))) {
    const gained = copies(after, card) - copies(before, card);
    if (gained < 1) continue;
    const buttons = [...byId("hand").querySelectorAll(`[data-card="${card}"]`)].slice(-gained);
    for (const button of buttons) travel(button, whereIs(byId("pile")), LAYING_MS);
  }
}
