// Draws the hand and the bench. They are outside the board, so another player's move leaves them be.

import { spoken, words } from "./words.js";

// In a bigger hand, cards of the same number share a stack.
const MOST_SPREAD = 14;
// And so they do in a hand that is bigger than this when it is added up.
const MOST_SPREAD_TO_COUNT = 7;
// A longer sum is drawn smaller.
const MOST_FRACTIONS_SPREAD = 6;

const hand = document.getElementById("hand");
const mat = document.getElementById("bench");
let stacks = [];
let grouped = false;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Lays out new cards. `drawHand` then keeps these buttons, so that none loses the focus. */
export function dealHand(cards, { counting }) {
  const places = [...cards.keys()];
  const stacked = cards.length > (counting ? MOST_SPREAD_TO_COUNT : MOST_SPREAD);
  grouped = counting && stacked;
  stacks = stacked
    ? [...new Set(cards)].map((number) => places.filter((place) => cards[place] === number))
    : places.map((place) => [place]);
  hand.classList.toggle("crowded", stacks.length > MOST_SPREAD);
  hand.classList.toggle("grouped", grouped);
  hand.replaceChildren(
    ...stacks.map(([place, ...others], at) => {
      const button = make("button", { className: `card n${cards[place]}`, tabIndex: at ? -1 : 0 }, cards[place]);
      button.dataset.card = cards[place];
      if (grouped) button.append(drawSubtotal(cards[place], others.length + 1));
      return button;
    }),
  );
}

function drawSubtotal(card, copies) {
  const label = make("span", { className: "subtotal", dir: "ltr" });
  Object.assign(label.dataset, { product: `${copies} × ${card}`, subtotal: copies * card });
  label.setAttribute("aria-hidden", "true");
  return label;
}

export function drawHand(bench) {
  stacks.forEach((stack, at) => {
    const button = hand.children[at];
    const free = stack.filter((place) => bench.isFree(place));
    const copies = free.length;
    button.classList.toggle("gap", !copies);
    button.classList.toggle("copies", copies > 1);
    button.ariaDisabled = copies ? null : "true";
    const { card } = button.dataset;
    const said = words(grouped ? "subtotal" : "copies", { card, copies, subtotal: copies * card });
    button.ariaLabel = copies > 1 ? said : null;
    Object.assign(button.dataset, { pips: "●".repeat(copies), place: free[0] ?? "" });
  });
}

export function inHand(place) {
  return hand.children[stacks.findIndex((stack) => stack.includes(place))];
}

export function onBench(place) {
  return document.getElementById(`placed-${place}`);
}

/** As a `sum`, the cards still in hand follow the fractions as whole numbers. */
export function drawBench(bench, { sum }) {
  const focused = mat.contains(document.activeElement) && document.activeElement.id;
  const parts = bench.fractions.map((places, at) => drawFraction(places, bench.numbers[at], at));
  if (sum) parts.push(...bench.wholes.map((number) => make("span", { className: "whole" }, number)));
  else if (!bench.isUnfinished) parts.push(make("span", { className: "part" }, drawCards(slot(true), slot())));
  mat.classList.toggle("crowded", bench.fractions.length > MOST_FRACTIONS_SPREAD);
  mat.replaceChildren(...parts);
  if (focused) document.getElementById(focused)?.focus();
}

function drawFraction(places, numbers, at) {
  const fraction = spoken(numbers);
  const cards = places.map((place, side) => {
    if (place === null) return slot(true);
    const card = numbers[side];
    const ariaLabel = words("takeBack", { card, fraction });
    const button = make("button", { id: `placed-${place}`, className: `card n${card}`, ariaLabel }, card);
    button.dataset.placed = place;
    return button;
  });
  const label = words("flip", { fraction });
  const flip = make("button", { id: `flip-${at}`, className: "round", ariaLabel: label, title: label }, "⇅");
  Object.assign(flip.dataset, { flip: at, key: "f" });
  return make("span", { className: "part built" }, drawCards(...cards), flip);
}

function drawCards(top, bottom) {
  return make("span", { className: "over" }, top, bottom);
}

function slot(isNext = false) {
  return make("span", { className: isNext ? "card gap next" : "card gap" });
}
