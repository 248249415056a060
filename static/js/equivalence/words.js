// What the script says. The words come from the page, where they are translated.

import { announce } from "../announce.js";

const { dataset } = document.getElementById("words");
const tip = document.getElementById("tip");

export function words(name, facts = {}) {
  return dataset[name].replace(/\{(\w+)\}/g, (_, key) => facts[key]);
}

export function spoken([top, bottom]) {
  return words("over", { top: top ?? words("blank"), bottom: bottom ?? words("blank") });
}

/** Shows and says why something cannot be done yet. With no text, takes the tip away. */
export function showTip(text = "") {
  Object.assign(tip, { textContent: text, hidden: !text });
  if (text) announce(text);
}
