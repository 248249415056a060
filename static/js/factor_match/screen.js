// Factor Match's screen. The board is replaced on every move, so a half-made choice lives here.

import { wordsOf } from "../announce.js";
import { announce, canMove, lap, onBoard, onRefusal, screenChanged, send } from "../play/live.js";
import { Choice } from "./choice.js";
import { forgetTyping, makeTabStop, moveFocus } from "./keys.js";
import { noteSent, showWhatMoved } from "./motion.js";

const byId = (id) => document.getElementById(id);
const game = () => document.querySelector(".factor-match");
const hand = () => [...byId("hand").children];
const inHand = (name) => hand().find((card) => card.dataset.card === name);

const caller = byId("caller");
const [pad, confirm, putBack] = ["pad", "confirm", "put-back"].map(byId);

let choice;
// The last place in the hand that had the focus, and whatever in the game has had it since.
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
  screenChanged();
  draw();
  forgetTyping();
  const answeredAt = { pick: hand()[place], pair: hand()[place], confirm }[choice.step] ?? pad;
  answeredAt.focus();
  if (!caller.hidden) announce(wordsOf(caller.querySelector("[data-step]:not([hidden])")));
}

function press(number) {
  const move = choice.press(number);
  if (!move) return ask();
  noteSent(choice.card.place);
  send(move, choice.refused ? {} : choice.times);
}

function startChoice() {
  const { target, named } = byId("target").dataset;
  const { completes, tables = "" } = document.querySelector(".your-turn")?.dataset ?? {};
  choice = new Choice({
    target: target && Number(target),
    named: named && Number(named),
    completes: completes !== undefined,
    tables: tables.match(/\d+/g) ?? [],
  });
  forgetTyping();
}

function layOutHand() {
  const cards = hand();
  for (const [at, card] of cards.entries()) card.style.setProperty("--spread", at - (cards.length - 1) / 2);
  inHand(byId("verdict")?.dataset.drawn)?.classList.add("drawn");
  inHand(byId("hint")?.dataset.shown)?.classList.add("shown");
}

function restoreFocus() {
  const card = hand()[Math.min(place, hand().length - 1)];
  if (!card) return;
  makeTabStop(card);
  // Not before the child has touched the game: a ring round one card would look like a hint.
  const elsewhere = !document.activeElement.matches("body, .factor-match *");
  if (focused && !elsewhere) (focused.offsetParent ? focused : card).focus({ preventScroll: true });
}

onBoard(({ fresh }) => {
  if (!game()) return;
  byId("board").classList.toggle("reversed", game().dataset.direction === "-1");
  // A page opened in a pause learns what the turn allows only when play resumes.
  if (fresh || !choice?.table.tables.length) startChoice();
  byId("desk").append(caller);
  layOutHand();
  // A card that was just drawn is the one to look at.
  const drawn = document.querySelector(".drawn");
  if (fresh && drawn && focused) [focused, place] = [drawn, hand().indexOf(drawn)];
  draw();
  restoreFocus();
  showWhatMoved(fresh);
});

// The choice stays, to be sent again; but a second press says nothing about how long it took.
onRefusal(() => {
  choice.refused = true;
});

document.addEventListener("click", (event) => {
  const button = event.target.closest(".factor-match button:not(#ask-hint)");
  if (!button || button.ariaDisabled === "true" || !canMove()) return;
  const { card, key } = button.dataset;
  if (key) return press(Number(key));
  if (button === confirm) return press(choice.table.named);
  if (button.id === "draw") return send({ action: "draw" }, { find: choice.times.find + lap() });
  if (card) {
    place = hand().indexOf(button);
    choice.pick(card, place);
  } else choice.putBack();
  ask();
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.closest(".factor-match")) return;
  if (target.dataset.card || target.dataset.key) makeTabStop(target);
  if (target.dataset.card) place = hand().indexOf(target);
  focused = target;
});

document.addEventListener("keydown", (event) => {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  const entering = target === document.body && game() && /^Arrow(Left|Right)$/.test(key);
  if (ctrlKey || metaKey || altKey || !(entering || target.closest(".factor-match"))) return;
  if (key === "Escape") putBack.click();
  else if (key.toLowerCase() === "d") byId("draw").focus();
  else if (key.toLowerCase() === "h") byId("ask-hint")?.focus();
  else moveFocus(pad.contains(target) ? pad : byId("hand"), event);
});
