// The coach of a guided first game: it points at what to press next, and says so.

import { announceChanges } from "../announce.js";
import { announce, canMove, onBoard, sendAside } from "../play/live.js";

// The game's own script and its animations move things at any time, so the pointer keeps looking.
const LOOK_MS = 100;

const byId = (id) => document.getElementById(id);
const [pointer, ending] = ["pointer", "ending"].map(byId);

// What had been said when the last cue was.
let heard = "";

/**
 * Starts the coach. `nextPress(move)` looks at the screen and says what leads on to that move:
 * `{at, cue, ...values}`, with the element to press, a cue from the game's cues.html, and its gaps.
 * `hidden` selects what would compete with the coach, such as the game's own words on what to do.
 */
export function coach({ nextPress, hidden }) {
  function point() {
    const { asks, points } = byId("coach").dataset;
    const move = JSON.parse(asks);
    const press = move && points !== undefined && canMove() ? nextPress(move) : null;
    if (move) byId("show-me").hidden = points !== undefined;
    pointer.hidden = !press?.at;
    if (pointer.hidden) return;
    const isNew = say(press);
    if (isNew) press.at.scrollIntoView({ block: "nearest" });
    const area = press.at.getBoundingClientRect();
    for (const side of ["left", "top", "width", "height"]) pointer.style[side] = `${area[side]}px`;
  }

  onBoard(() => {
    pointer.hidden = true;
    for (const part of document.querySelectorAll(hidden)) hush(part);
    keepPlace();
    offerWayOn();
  });
  announceChanges(byId("board"), true);
  setInterval(point, LOOK_MS);
}

function hush(part) {
  part.classList.add("hushed");
  part.ariaHidden = "true";
  delete part.dataset.announce;
}

/** Shows a cue, and reads it after whatever the game has just said. Returns whether it is new. */
function say({ cue, ...values }) {
  const pattern = byId("cues").content.querySelector(`[data-cue="${cue}"]`).textContent.trim();
  const words = pattern.replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
  if (words === byId("cue").textContent) return false;
  Object.assign(byId("cue"), { textContent: words, hidden: false });
  const latest = byId("announcer").textContent;
  heard = latest === heard ? words : `${latest.replace(/\d$/, "$&.")} ${words}`;
  announce(heard);
  return true;
}

/** The step goes in the address, so that a reload comes back to it. */
function keepPlace() {
  const address = new URL(location);
  address.searchParams.set("step", byId("coach").dataset.step);
  history.replaceState(history.state, "", address);
}

function offerWayOn() {
  if (byId("coach").matches(".last")) {
    byId("coach").append(ending);
    [ending.hidden, byId("controls").hidden] = [false, true];
  }
  document.querySelector("#next-step, #coach #ending .button")?.focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#next-step"))
    sendAside({ prompt: Number(byId("board").dataset.prompt), move: {} }, { post: true });
  if (!target.closest("#show-me")) return;
  byId("coach").dataset.points = "";
  // The button is about to go, and the keys work from the hand.
  document.querySelector("#hand [tabindex='0']")?.focus();
});
