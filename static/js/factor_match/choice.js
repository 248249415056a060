// A move in the making: the cards picked, the factor called, and how long each part took.

import { lap } from "../play/live.js";

const LAST_PARTNER = 12;
const PAIRED = ["skip", "reverse"];

/** The parts of a move so far. `table` is the board's `{target, named, completes}`. */
export class Choice {
  // Each is `{name, place}`: a hand can hold the same card twice.
  card = null;
  along = null;
  factor = null;
  times = { find: 0 };
  refused = false;

  constructor(table) {
    this.table = table;
  }

  /** What the child is asked next. */
  get step() {
    if (this.factor) return "complete";
    if (!this.card) return this.along ? "pair" : "pick";
    if (this.card.name === "change") return "name";
    return this.table.named ? "confirm" : "call";
  }

  /** A call cannot be taken back, but a Skip or a Reverse can still join it. */
  canPick(name) {
    return !this.factor || PAIRED.includes(name);
  }

  /** Picks a card up, or puts it back if it is up already. */
  pick(name, place) {
    const part = PAIRED.includes(name) ? "along" : "card";
    this[part] = this[part]?.place === place ? null : { name, place };
    if (part === "card") this.times.find += lap();
    // A Change is played alone.
    if (this.card?.name === "change" && this.along) this[part === "card" ? "along" : "card"] = null;
  }

  putBack() {
    if (!this.factor) this.card = this.along = null;
  }

  /** Takes a number from the pad. Returns the move if that finishes it. */
  press(number) {
    if (this.step === "name") return { action: "change", factor: number };
    const move = { action: "play", card: Number(this.card.name), along_with: this.along?.name };
    if (this.step === "complete") {
      this.times.recall = lap();
      return { ...move, factor: this.factor, partner: number };
    }
    this.times.answer = lap();
    // The server is the judge. This only spares a child a fact such as 5 × □ = 42.
    const stands = [move.card, this.table.target ?? number].every((card) => inTable(card, number));
    if (!(stands && this.table.completes)) return { ...move, factor: number };
    this.factor = number;
    return null;
  }
}

function inTable(number, factor) {
  return factor > 1 && number % factor === 0 && number / factor <= LAST_PARTNER;
}
