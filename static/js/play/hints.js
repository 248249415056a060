// Asking for a hint is a move, so the server draws the hint and remembers that it did.

import { send } from "./live.js";

document.addEventListener("click", ({ target }) => {
  if (target.closest("#ask-hint")) send({ action: "hint" });
});
