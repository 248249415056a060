// Cards that travel. The board has already changed: these only show how it got there.

const GLIDE = { duration: 480, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)", fill: "backwards" };
const DEAL_GAP_MS = 70;
const still = matchMedia("(prefers-reduced-motion: reduce)");

const find = (selector) => document.querySelector(selector);
const rectangle = (element) => element?.getBoundingClientRect();

// The last board: its data, where each card of the hand lay, and which one was sent from it.
let before = null;
let sent = null;

export function noteSent(place) {
  sent = place;
}

export function showWhatMoved(fresh) {
  const cards = [...find("#hand").children];
  const { turn, lastSeat } = find(".factor-match").dataset;
  const { kind, drew } = find(".bubbles").children[lastSeat]?.dataset ?? {};
  const hand = cards.map((card) => ({ name: card.dataset.card, at: rectangle(card) }));
  const now = { turn, lastSeat, kind, drew, hand };
  if (!still.matches) {
    if (before) showMove(now, cards, fresh);
    else if (!now.kind) {
      for (const [place, card] of cards.entries()) arrive(card, rectangle(find("#draw")), place * DEAL_GAP_MS);
    }
    if (now.turn !== before?.turn) pop(find(".banner"));
  }
  before = now;
  if (fresh) sent = null;
}

function showMove(now, cards, fresh) {
  const player = find(`#player-${now.lastSeat}`);
  const mine = player?.classList.contains("me");
  const newTurn = now.turn !== before.turn;
  if (now.kind === "draw" && !mine && (newTurn || now.drew !== before.drew)) {
    drawTo(player);
  } else if (newTurn && ["play", "change"].includes(now.kind)) {
    arrive(find("#target"), (mine && before.hand[sent]?.at) || rectangle(player));
    pop(find(".bubbles").children[now.lastSeat].firstElementChild);
    if (mine) pop(find("#verdict"));
  } else if (fresh && !newTurn && find("#verdict[data-mistake]")) {
    wobble(sent === null ? find("#draw") : find(`[data-card="${before.hand[sent].name}"]`));
  }
  if (cards.length !== before.hand.length) rearrange(cards);
}

/** Cards close up over a gap, or make room for one that comes from the pile. */
function rearrange(cards) {
  const waiting = [...before.hand];
  for (const card of [...cards].reverse()) {
    const place = waiting.findLastIndex(({ name }) => name === card.dataset.card);
    arrive(card, place < 0 ? rectangle(find("#draw")) : waiting.splice(place, 1)[0].at);
  }
}

/** Brings `element` to where it is from the rectangle `from`. */
function arrive(element, from, delay = 0) {
  const to = rectangle(element);
  element.animate([{ translate: between(to, from), scale: from.height / to.height, offset: 0 }], { ...GLIDE, delay });
}

/** Sends a face-down card from the pile to another player. */
function drawTo(player) {
  const pile = rectangle(find("#draw"));
  const card = Object.assign(document.createElement("span"), { className: "card back flying" });
  card.style.cssText = `left: ${pile.left}px; top: ${pile.top}px; --card-width: ${pile.width}px`;
  document.body.append(card);
  card.animate([{ translate: between(pile, rectangle(player)), scale: 0.2 }], GLIDE).onfinish = () => card.remove();
}

function pop(element) {
  element?.animate({ scale: [0.6, 1.1, 1], opacity: [0, 1, 1] }, 350);
}

/** A card that came back shakes its head. */
function wobble(element) {
  element?.animate({ rotate: ["0deg", "-6deg", "5deg", "-3deg", "0deg"] }, 420);
}

function between(one, other) {
  const across = other.left + other.width / 2 - (one.left + one.width / 2);
  const down = other.top + other.height / 2 - (one.top + one.height / 2);
  return `${across}px ${down}px`;
}
