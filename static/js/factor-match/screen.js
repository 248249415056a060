// Factor Match's screen. The board is replaced on every move, so a half-made choice lives here.

import { wordsOf } from "../announce.js";
import { announce, canMove, lap, onBoard, onRefusal, send } from "../live.js";
import { Choice } from "./choice.js";
import { forgetTyping, makeTabStop, moveFocus } from "./keys.js";
import { arrive, deal, drawTo, pop, wobble } from "./motion.js";

const byId = (id) => document.getElementById(id);
const game = () => document.querySelector(".factor-match");
const hand = () => [...byId("hand").children];
const inHand = (name) => hand().find((card) => card.dataset.card === name);
const rectangle = (element) => element?.getBoundingClientRect();

const caller = byId("caller");
const [pad, confirm, putBack] = ["pad", "confirm", "put-back"].map(byId);

let choice;
// The last board's data, and where the card that was sent from it lay.
let before, sentFrom;
// Where the keyboard was: a place in the hand, and anything else that had the focus since.
let place = 0;
let focused = null;

function draw() {
  const { step, card, along, factor, table } = choice;
  const due = "due" in byId("board").dataset;
  hand().forEach((button, at) => {
    button.ariaPressed = at === card?.place || at === along?.place;
    button.ariaDisabled = !(due && choice.canPick(button.dataset.card));
  });
  byId("draw").ariaDisabled = !due || step === "complete";
  game().classList.toggle("choosing", step !== "pick");

  caller.hidden = step === "pick" || !due;
  caller.dataset.step = step;
  const numbers = { ...table, factor, card: card?.name };
  for (const gap of caller.querySelectorAll("[data-fill]")) gap.textContent = numbers[gap.dataset.fill];
  for (const words of caller.querySelectorAll("[data-step]")) words.hidden = words.dataset.step !== step;
  for (const key of pad.children) key.disabled = step === "name" && !table.tables.includes(key.dataset.key);
  makeTabStop(pad.querySelector(":enabled"));
  pad.hidden = step === "pair" || step === "confirm";
  confirm.hidden = step !== "confirm";
  putBack.hidden = step === "complete";
}

/** Shows the next question, and takes the keyboard to where it is answered. */
function ask() {
  draw();
  forgetTyping();
  const answeredAt = { pick: hand()[place], pair: hand()[place], confirm }[choice.step] ?? pad;
  answeredAt.focus();
  if (!caller.hidden) announce(wordsOf(caller.querySelector("[data-step]:not([hidden])")));
}

function press(number) {
  const move = choice.press(number);
  if (!move) return ask();
  sentFrom = rectangle(hand()[choice.card.place]);
  send(move, choice.times);
}

function startChoice() {
  const { target, named, completes, tables = "" } = game().dataset;
  choice = new Choice({
    target: target && Number(target),
    named: named && Number(named),
    completes: completes !== undefined,
    tables: tables.split(" "),
  });
  if (focused !== "draw") focused = null;
  forgetTyping();
}

function layOutHand() {
  const cards = hand();
  cards.forEach((card, at) => card.style.setProperty("--spread", at - (cards.length - 1) / 2));
  inHand(byId("verdict")?.dataset.drawn)?.classList.add("drawn");
  inHand(byId("hint")?.dataset.shown)?.classList.add("shown");
}

function restoreFocus() {
  const card = hand()[Math.min(place, hand().length - 1)];
  if (!card) return;
  makeTabStop(card);
  if (document.activeElement !== document.body) return;
  const element = typeof focused === "string" ? byId(focused) : focused;
  (element ?? card).focus({ preventScroll: true });
}

function showWhatMoved(fresh) {
  const now = game().dataset;
  const pile = rectangle(byId("draw"));
  const player = byId(`player-${now.lastSeat}`);
  const mine = player?.classList.contains("me");
  const newTurn = now.turn !== before?.turn;
  if (!before) {
    if (!now.last) deal(hand(), pile);
  } else if (now.last === "draw" && !mine && (newTurn || now.drew !== before.drew)) {
    drawTo(player, pile);
  } else if (newTurn && ["play", "change"].includes(now.last)) {
    arrive(byId("target"), (mine && sentFrom) || rectangle(player));
    pop(document.querySelectorAll(".bubbles p")[now.lastSeat].firstElementChild);
  } else if (fresh) {
    arrive(document.querySelector(".drawn"), pile);
    if (byId("verdict")?.dataset.mistake) wobble(sentFrom ? hand()[place] : byId("draw"));
  }
  if (newTurn) pop(document.querySelector(".banner"));
  if (fresh) sentFrom = null;
  before = { ...now };
}

onBoard(({ fresh }) => {
  if (!game()) return;
  if (fresh || !choice) startChoice();
  byId("desk").append(caller);
  layOutHand();
  // A card that was just drawn is the one to look at.
  if (fresh && document.querySelector(".drawn")) {
    place = hand().indexOf(document.querySelector(".drawn"));
    focused = null;
  }
  draw();
  restoreFocus();
  showWhatMoved(fresh);
});

onRefusal(() => {
  startChoice();
  ask();
});

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest(".factor-match button");
  if (!button || button.ariaDisabled === "true" || !canMove()) return;
  // The second tap of a double tap would answer the next question, or draw twice.
  if (detail > 1) return;
  const { card, key } = button.dataset;
  if (key) return press(Number(key));
  if (button === confirm) return press(choice.table.named);
  if (button.id === "draw") return send({ action: "draw" }, { find: choice.times.find + lap() });
  if (card) choice.pick(card, (place = hand().indexOf(button)));
  else choice.putBack();
  ask();
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.closest(".factor-match")) return;
  if (target.dataset.card || target.dataset.key) makeTabStop(target);
  if (target.dataset.card) place = hand().indexOf(target);
  focused = caller.contains(target) ? target : target.id || null;
});

document.addEventListener("keydown", (event) => {
  const { target, key, repeat, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || !target.closest(".factor-match")) return;
  if (repeat && key === "Enter") event.preventDefault();
  else if (key === "Escape") putBack.click();
  else if (key.toLowerCase() === "d") byId("draw").focus();
  else moveFocus(pad.contains(target) ? pad : byId("hand"), event);
});
