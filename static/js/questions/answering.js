// Answering one question, on the pad or by keyboard. It works the buttons of answering.html.

import { announce } from "../announce.js";

const LONGEST_ANSWER = 3;
const YES_OR_NO = { y: 1, n: 0 };

export class Answering {
  #buttons;
  #listeners;
  #question = null;
  #typed = "";

  /** `onAnswer(given)` takes a number, with 1 for yes and 0 for no. `isOpen()` allows any press. */
  constructor(buttons, { isOpen, onAnswer, onMoveOn }) {
    this.#buttons = buttons;
    this.#listeners = { isOpen, onAnswer, onMoveOn };
    buttons.addEventListener("click", ({ target }) => this.#press(target.dataset));
  }

  /** Takes answers to a `.question` element. What was typed stays unless it is `fresh`. */
  ask(question, { fresh = true } = {}) {
    this.#question = question;
    this.#show(question.querySelector(".blank") ? "number" : "yes-or-no");
    this.#type(fresh ? "" : this.#typed);
  }

  /** Shows the one button that dismisses a correction. */
  correct() {
    this.#show("correction");
  }

  close() {
    this.#show("");
  }

  /** Puts the keyboard where Enter will send what is typed, and never on Yes or on No. */
  focus() {
    const part = this.#buttons.querySelector("[data-for]:not([hidden])");
    (part?.querySelector("[data-does=send]") ?? part)?.focus({ preventScroll: true });
  }

  takeKey({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return;
    const { showing } = this.#buttons.dataset;
    if (showing === "yes-or-no") this.#press({ given: YES_OR_NO[key.toLowerCase()] });
    else if (showing === "number" && /^\d$/.test(key)) this.#press({ digit: key });
    else if (showing === "number" && key === "Backspace") this.#press({ does: "rub-out" });
  }

  #show(name) {
    this.#buttons.dataset.showing = name;
    for (const part of this.#buttons.querySelectorAll("[data-for]")) part.hidden = part.dataset.for !== name;
  }

  #press({ digit, given, does }) {
    const { isOpen, onAnswer, onMoveOn } = this.#listeners;
    if (!isOpen()) return;
    if (digit || does === "rub-out") {
      this.#type(digit ? this.#typed + digit : this.#typed.slice(0, -1));
      this.focus();
    } else if (given !== undefined) onAnswer(Number(given));
    else if (does === "move-on") onMoveOn();
    else if (does === "send" && this.#typed) this.#send(Number(this.#typed));
  }

  #type(text) {
    this.#typed = text.slice(0, LONGEST_ANSWER);
    this.#question.querySelector(".blank")?.replaceChildren(this.#typed);
    this.#buttons.querySelector("[data-typed]").textContent = this.#typed;
  }

  #send(given) {
    const { least, most } = this.#question.dataset;
    if (given >= Number(least) && given <= Number(most)) return this.#listeners.onAnswer(given);
    const limits = this.#question.querySelector(".limits");
    limits.hidden = false;
    announce(limits.textContent);
    this.#type("");
  }
}
