// The Equivalence Game's screen: which controls are shown, and the moves that they send.

import { keepDraft } from "../play/idle.js";
import { canMove, lap, onBoard, onRefusal, screenChanged, send } from "../play/live.js";
import { bench, drawCards, flip, put, takeAllBack, takeBack } from "./building.js";
import { dealHand } from "./drawing.js";
import { fitRows } from "./fitting.js";
import { focusHand, listenForKeys } from "./keys.js";
import { showLatest } from "./latest.js";
import { keepWork, keptWork } from "./reload.js";
import { isStepping, offerSteps, takeStep } from "./steps.js";
import { focusTotal, setTotal, writtenTotal } from "./total.js";
import { showTip, words } from "./words.js";

const SHORTEST = { string: 2, run: 3 };
const byId = (id) => document.getElementById(id);
const desk = byId("desk");

let game = {};
// What the child is being asked before their move is sent: "pattern", "ending" or null.
let question = null;
let challenged = null;
// The move that is on its way, and the time spent on the next one: null if it was begun earlier.
let sent = null;
let times = null;

const isDue = () => "due" in byId("board").dataset;

function mode() {
  if (game.phase === "laying") return question ? "asking" : "laying";
  if (!isDue()) return "waiting";
  if (game.phase === "adding_up") return game.method === "1" ? "counting" : "arranging";
  if (game.phase === "challenging") return challenged === null ? "checking" : "challenging";
  return game.round === game.rounds ? "last_round" : "next_round";
}

function drawControls() {
  document.body.dataset.mode = mode();
  for (const part of desk.querySelectorAll("[data-in]")) {
    part.hidden = !part.dataset.in.split(" ").some((name) => name === mode() || name === question);
  }
  for (const button of desk.querySelectorAll(".choice")) button.ariaDisabled = isDue() ? null : "true";
  const ready = isDue() && !bench.isUnfinished ? bench.fractions.length : 0;
  for (const [id, shortest] of Object.entries(SHORTEST)) byId(id).classList.toggle("primary", ready >= shortest);
  document.body.classList.toggle("can-add", ready > 0);
  document.body.classList.toggle("advised", Boolean(byId("advice")));
  // One fraction lights up no button, so a newcomer is told what it is good for.
  const whatNext = byId("what-next");
  whatNext.hidden = ready !== 1 || mode() !== "laying";
  whatNext.textContent = whatNext.dataset[byId("rows") ? "rows" : "bare"];
  byId("pick-up").hidden = "laid" in game;
  byId("done").hidden = !("laid" in game);
  byId("done").classList.toggle("primary", bench.isEmpty);
  const pickUp = byId("pick-up-words");
  pickUp.textContent = pickUp.dataset[["none", "one"][game.pile] ?? "two"];
  byId("end-turn-words").textContent = ("laid" in game ? byId("done-words") : pickUp).textContent;
  for (const button of document.querySelectorAll("[data-challenge]")) {
    button.ariaPressed = button.dataset.challenge === challenged;
  }
}

function focusControls() {
  if (question) byId(question === "pattern" ? "equal-steps" : "keep-playing").focus();
  else if (["counting", "challenging"].includes(mode())) focusTotal();
  else if (byId("start-here")) byId("start-here").focus({ preventScroll: true });
  else focusHand();
}

function choose({ ask = null, seat = null }) {
  if (seat !== challenged) setTotal();
  [question, challenged] = [ask, seat];
  keepWork({ challenged });
  screenChanged();
  drawControls();
  focusControls();
}

function move(made) {
  if (!canMove()) return;
  if (times) times.answer += lap();
  sent = made;
  send(made, times ?? {});
}

/** Whether the bench may be laid now. If not, the child is told why. */
function mayLay() {
  const fault = (!isDue() && "wait") || (bench.isEmpty && "noFraction") || (bench.isUnfinished && "unfinished");
  if (fault) showTip(words(fault));
  return !fault;
}

function lay(action, details = {}) {
  if (mayLay()) move({ action, fractions: bench.numbers, ...details });
}

function layRun() {
  // With too few fractions, or only one pattern in the game, there is nothing to ask.
  if (game.patterns === "equal_steps" || bench.fractions.length < SHORTEST.run) lay("run", { pattern: "equal_steps" });
  else if (mayLay()) choose({ ask: "pattern" });
}

function endTurn() {
  move({ action: "laid" in game ? "done" : "pick_up" });
}

function askToEndTurn() {
  if (!isDue()) showTip(words("wait"));
  else if (bench.isEmpty) endTurn();
  else choose({ ask: "ending" });
}

/** So that these fractions are scored if time runs out. */
function draftArrangement() {
  const fractions = bench.numbers.filter((fraction) => !fraction.includes(null));
  if (mode() === "arranging") keepDraft({ action: "total", fractions });
}

/** While the child adds in steps, it is the steps that tick the cards off. */
function tickOff(card) {
  if (!isStepping()) card.setAttribute("aria-pressed", card.getAttribute("aria-pressed") !== "true");
}

const BUTTONS = {
  string: () => lay("string"),
  run: layRun,
  "pick-up": askToEndTurn,
  done: askToEndTurn,
  pile: () => "laid" in game || askToEndTurn(),
  "end-turn": endTurn,
  "keep-playing": () => choose({}),
  clear: takeAllBack,
  ready: () => move({ action: "ready" }),
  "no-run": () => choose({}),
  "no-challenge": () => choose({}),
};

byId("main").addEventListener("click", ({ target }) => {
  const button = target.closest("button, #pile");
  if (!button) return;
  const { card, place, placed, flip: flipped, row, pattern, challenge } = button.dataset;
  showTip();
  // The next fraction slides into the place of one that is taken back.
  if (placed) screenChanged();
  if (card && mode() === "counting") tickOff(button);
  else if (place) put(Number(place));
  else if (placed) takeBack(Number(placed));
  else if (flipped) flip(Number(flipped));
  else if (row) lay("add", { row: Number(row) });
  else if (pattern) lay("run", { pattern });
  else if (challenge) choose({ seat: challenge });
  else BUTTONS[button.id]?.();
});

byId("total").addEventListener("submit", (event) => {
  event.preventDefault();
  if (takeStep()) return;
  const total = writtenTotal();
  if (bench.isUnfinished) showTip(words("unfinished"));
  else if (total === null) showTip(words("halfTotal"));
  else if (mode() === "challenging") move({ action: "challenge", seat: Number(challenged), total });
  else move({ action: "total", fractions: bench.numbers, wholes: bench.wholes, total });
});
byId("total").addEventListener("input", () => showTip());

desk.addEventListener("built", () => {
  if (times) times.find = (times.find ?? 0) + lap();
  question = null;
  showTip();
  drawControls();
  draftArrangement();
});

listenForKeys({ takeBackLast: () => takeBack(bench.used.at(-1)) });

onRefusal(() => {
  sent = null;
  if (byId("total").hidden) return;
  // The reason stays beside the total until it is corrected.
  showTip(byId("refused").textContent);
  byId("refused").hidden = true;
  focusTotal();
});

onBoard(({ board, fresh }) => {
  const before = game;
  game = { ...board.querySelector(".equivalence")?.dataset };
  if (!game.phase) return;
  const kept = before.phase ? {} : keptWork();
  const newPhase = game.phase !== before.phase || game.round !== before.round;
  const resumed = document.body.dataset.mode === "waiting" && isDue();
  const newHand = newPhase || resumed || game.hand !== before.hand;
  const answered = fresh && sent;

  if (newPhase || answered?.fractions) bench.clear();
  if (newHand) {
    bench.hold(game.hand.split(" ").filter(Boolean).map(Number));
    if (kept.fractions) bench.fractions = kept.fractions;
    dealHand(bench.hand, { counting: mode() === "counting" });
    offerSteps(kept.steps);
  }
  if (fresh || newPhase) {
    [sent, question, challenged] = [null, null, kept.challenged ?? null];
    keepWork({ challenged });
    times = bench.isEmpty ? { answer: 0 } : null;
    setTotal(kept.total);
    showTip();
  }
  drawControls();
  if (kept.fractions?.length) draftArrangement();
  if (newHand || answered) drawCards();
  if (newPhase || answered || document.activeElement === document.body) focusControls();
  fitRows(board);
  showLatest(board, { before, game });
  if (answered) byId("advice")?.scrollIntoView({ block: "nearest" });
  // A sighted child sees their new cards at a glance; a listening one hears them after the news.
  if (newHand && game.phase === "laying") board.append(spokenHand());
});

function spokenHand() {
  const said = Object.assign(document.createElement("p"), { hidden: true });
  said.textContent = words("hand", { cards: bench.hand.join(", ") });
  said.dataset.announce = "";
  return said;
}
