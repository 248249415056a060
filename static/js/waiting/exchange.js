// One message to the server at a time, repeated until it is answered. A repeat is logged once.

import { onFragment, sendAside } from "../play/live.js";

const RESEND_MS = 3_000;

let pending = null;
let timer;

/** Asks for a question, at once or after a rest. */
export function ask(afterMs = 0) {
  begin({ message: {} }, afterMs);
}

/** Answers an offer. With no `given`, skips it. */
export function answer({ ticket, card }, given, time) {
  begin({ message: { ticket, given, time }, card }, 0);
}

/** An answer that is on its way is still sent, as it may have been given in time. */
export function stopAsking() {
  if (!pending?.card) end();
}

export function isIdle() {
  return !pending;
}

/** Calls `listener(reply)` with the reply to each message, and with no late copy of an older one. */
export function onReply(listener) {
  onFragment("waiting-reply", (reply) => {
    const { state, card } = reply.dataset;
    const answered = state === "answered" ? card : undefined;
    if (!pending?.sent || (state !== "closed" && answered !== pending.card)) return;
    end();
    listener(reply);
  });
}

// The server no longer knows the ticket, as after its secret key is changed.
onFragment("refusal", ({ dataset }) => dataset.code === "malformed" && pending?.card && ask());

function begin(next, afterMs) {
  end();
  pending = next;
  if (afterMs) timer = setTimeout(transmit, afterMs);
  else transmit();
}

function transmit() {
  // A socket that has lost one message may lose the next.
  sendAside({ waiting: pending.message }, { post: pending.sent });
  pending.sent = true;
  timer = setTimeout(transmit, RESEND_MS);
}

function end() {
  clearTimeout(timer);
  pending = null;
}
