// Keeps half-built fractions and a half-typed total through a reload. They go in this tab's history
// entry, with cards as places in the hand, so nothing about the child is left on a shared device.

function moment() {
  const { round, phase, hand } = document.querySelector(".equivalence").dataset;
  return `${round} ${phase} ${hand.split(" ").length}`;
}

/** What was kept, if the game has not moved on since. */
export function keptWork() {
  return history.state?.moment === moment() ? history.state : {};
}

export function keepWork(work) {
  const state = { ...keptWork(), ...work, moment: moment() };
  // Safari allows only so many changes a minute.
  if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
}
