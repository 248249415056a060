// A row of buttons as one tab stop: arrow keys move along it, and typing a label jumps to it.

const TYPING_MS = 1_500;

let typed = "";
let typedAt = 0;

/** Makes `button` the one that Tab reaches in its row. */
export function makeTabStop(button) {
  for (const other of button.parentElement.children) other.tabIndex = other === button ? 0 : -1;
}

/** Moves the focus within `row` if the key asks for that. */
export function moveFocus(row, event) {
  const buttons = [...row.querySelectorAll("button:enabled")];
  const button = byArrow(buttons, event.key) ?? byTyping(buttons, event);
  if (!button) return;
  event.preventDefault();
  button.focus();
}

/** Starts afresh, so that a 1 typed for one question and a 2 for the next do not make 12. */
export function forgetTyping() {
  typed = "";
}

function byArrow(buttons, key) {
  const at = buttons.indexOf(document.activeElement);
  const inFirstLine = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -inFirstLine, ArrowDown: inFirstLine };
  if (key === "Home" || (at < 0 && key in steps)) return buttons[0];
  if (key === "End") return buttons.at(-1);
  return key in steps ? buttons.at((at + steps[key]) % buttons.length) : null;
}

function byTyping(buttons, { key, timeStamp }) {
  if (!/^[\p{L}\d]$/u.test(key)) return null;
  const starting = (text) => buttons.find((button) => button.textContent.trim().toLowerCase().startsWith(text));
  const longer = (timeStamp - typedAt < TYPING_MS ? typed : "") + key.toLowerCase();
  typed = starting(longer) ? longer : key.toLowerCase();
  typedAt = timeStamp;
  return starting(typed);
}
