// Quiet sounds, made on the spot. A mistake makes none, as the next desk would hear it.

import { onBoard, onFragment } from "../play/live.js";

const VOLUME = 0.06;
const BEAT_SECONDS = 0.1;
const RINGS_SECONDS = 0.35;
// In hertz, one note to a beat.
const TUNES = {
  turn: [392, 523],
  right: [659, 880],
  end: [523, 659, 784, 1047],
};

const button = document.getElementById("sound");
let audio = null;
let before = null;

function play(tune) {
  // Notes given to a context that is not running would all sound at once when it starts.
  if (!button.checked || audio?.state !== "running") return;
  for (const [beat, frequency] of tune.entries()) {
    const at = audio.currentTime + beat * BEAT_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, at);
    loudness.gain.linearRampToValueAtTime(VOLUME, at + 0.01);
    loudness.gain.exponentialRampToValueAtTime(0.001, at + RINGS_SECONDS);
    note.connect(loudness).connect(audio.destination);
    note.start(at);
    note.stop(at + RINGS_SECONDS);
  }
}

// A browser makes no sound until the page has been touched.
async function wake() {
  if (!button.checked) return;
  audio ??= new AudioContext();
  await audio.resume();
}

onBoard(({ board, fresh }) => {
  const now = { due: "due" in board.dataset, finished: board.dataset.status === "finished" };
  if (now.finished && !before?.finished) play(TUNES.end);
  else if (now.due && !before?.due) play(TUNES.turn);
  else if (fresh && before?.due && board.querySelector(".feedback.success")) play(TUNES.right);
  before = now;
});
onFragment("waiting-reply", ({ dataset }) => dataset.verdict === "right" && play(TUNES.right));

document.addEventListener("click", wake, { capture: true });
document.addEventListener("keydown", wake, { capture: true });
button.addEventListener("change", () => wake().then(() => play(TUNES.right)));
