// Keeps half-built fractions through a reload. They go in this tab's history entry, as places in
// the hand and never as cards, so nothing about the child is left on a shared device.

function moment(bench) {
  const { round, phase } = document.querySelector(".equivalence").dataset;
  return `${round} ${phase} ${bench.hand.length}`;
}

export function keepWork(bench) {
  history.replaceState(bench.isEmpty ? null : { moment: moment(bench), fractions: bench.fractions }, "");
}

export function restoreWork(bench) {
  if (history.state?.moment === moment(bench)) bench.fractions = history.state.fractions;
}
