// Cards that travel. The board has already changed: these only show how it got there.

const GLIDE = { duration: 480, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)", fill: "backwards" };
const DEAL_GAP_MS = 70;
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Brings `element` to where it is from the rectangle `from`. */
export function arrive(element, from, delay = 0) {
  if (still.matches || !element || !from) return;
  const to = element.getBoundingClientRect();
  const start = { translate: between(to, from), scale: Math.min(1.3, from.height / to.height), offset: 0 };
  element.animate([start], { ...GLIDE, delay });
}

export function deal(cards, pile) {
  cards.forEach((card, place) => arrive(card, pile, place * DEAL_GAP_MS));
}

/** Sends a face-down card from the pile to another player. */
export function drawTo(player, pile) {
  if (still.matches) return;
  const card = Object.assign(document.createElement("span"), { className: "card back flying" });
  Object.assign(card.style, { left: `${pile.left}px`, top: `${pile.top}px` });
  document.body.append(card);
  const end = { translate: between(card.getBoundingClientRect(), player.getBoundingClientRect()), scale: 0.35 };
  card.animate([end], GLIDE).onfinish = () => card.remove();
}

export function pop(element) {
  if (!still.matches) element?.animate({ scale: [0.6, 1.1, 1], opacity: [0, 1, 1] }, 350);
}

/** A card that came back shakes its head. */
export function wobble(element) {
  if (!still.matches) element?.animate({ rotate: ["0deg", "-6deg", "5deg", "-3deg", "0deg"] }, 420);
}

function between(one, other) {
  const across = other.left + other.width / 2 - (one.left + one.width / 2);
  const down = other.top + other.height / 2 - (one.top + one.height / 2);
  return `${across}px ${down}px`;
}
