// A press that was meant for one screen never lands on the next.

// Long enough for the second half of a double tap, and too short to read anything new.
const ECHO_MS = 400;
// A child who did not ask for the change takes longer to notice it.
const SURPRISE_MS = 800;
// An older press did not bring the change about.
const RECENT_MS = 1_000;
const FINGER_PX = 60;
// These only move the focus.
const HARMLESS_KEY = /^(Arrow|Home$|End$|Tab$|Shift$)/;

// Lies over the place where a stray tap would land, and is shown for as long as the guard is up.
const shield = document.getElementById("guard");

let last = { at: -Infinity };
let changedSinceLast = false;
let everyKey = false;
let lastsMs, timer;

/** Call this when other controls take the place of those that the child has just pressed. */
export function screenChanged() {
  changedSinceLast = true;
  const { at, x, y } = last;
  if (performance.now() - at > RECENT_MS || (!shield.hidden && lastsMs === SURPRISE_MS)) return;
  const side = last.key ? 0 : FINGER_PX;
  raise(new DOMRect((x ?? 0) - side / 2, (y ?? 0) - side / 2, side, side), ECHO_MS, false);
}

/** Call this just before `element` is taken away, or filled afresh, without the child's asking. */
export function screenChangedUnasked(element) {
  raise(element.getBoundingClientRect(), SURPRISE_MS, element.contains(document.activeElement));
}

function raise(area, milliseconds, keys) {
  for (const side of ["left", "top", "width", "height"]) shield.style[side] = `${area[side]}px`;
  [lastsMs, everyKey, shield.hidden] = [milliseconds, keys, false];
  keepUp();
}

function keepUp() {
  clearTimeout(timer);
  timer = setTimeout(lower, lastsMs);
}

function lower() {
  shield.hidden = true;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function note(press) {
  last = { ...press, at: performance.now() };
  changedSinceLast = false;
  // A different press shows that the child has seen the new screen.
  if (lastsMs === ECHO_MS) lower();
}

function checkTap(event) {
  // Enter on a button is a click too, with no count.
  if (!event.detail) return;
  // A mouse counts its own double clicks, however slow its owner has set them to be.
  if (event.target === shield || (event.detail > 1 && changedSinceLast)) drop(event);
  else note({ x: event.clientX, y: event.clientY });
}

function checkKey(event) {
  const { key, repeat, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return;
  const guarded = !shield.hidden && (everyKey || key === last.key);
  if (HARMLESS_KEY.test(key) || !(guarded || (repeat && key !== "Backspace"))) return note({ key });
  drop(event);
  // The rest of a half-typed answer is no more meant for the new screen than its start was.
  if (everyKey) keepUp();
}

addEventListener("click", checkTap, { capture: true });
addEventListener("keydown", checkKey, { capture: true });
// The focus stays where the new screen put it.
shield.addEventListener("mousedown", drop);
shield.addEventListener("pointerdown", () => lastsMs === SURPRISE_MS && keepUp());
