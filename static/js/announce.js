// Speech for screen readers, and aloud for children who have that aid.

const readsAloud = document.documentElement.classList.contains("read-aloud") && "speechSynthesis" in window;
let said = new Set();
// An aside that is being spoken or waits its turn, and the latest news that has come since.
let aside = null;
let heldNews = null;
let latestNews = "";
let hasSpoken = false;

/** The game's news. It cuts short older news, but waits for an aside to finish. Returns any speech begun. */
export function announce(text) {
  document.getElementById("announcer").textContent = latestNews = text;
  if (!readsAloud) return null;
  if (!aside) return speakNow(text);
  heldNews = text;
  return null;
}

/** What the child was last told that still holds. */
export function lastSaid() {
  return document.getElementById("aside")?.textContent || latestNews;
}

/** False while the browser has dropped all that it was given to say. */
export function isHeard() {
  return hasSpoken;
}

/** Words beside the game, such as a waiting question. They follow any news that is being spoken. */
export function announceAside(text) {
  hushAside();
  document.getElementById("aside").textContent = text;
  if (!readsAloud) return;
  aside = speak(text);
  aside.onend = aside.onerror = endAside;
}

/** Stops an aside, which is of no more use. */
export function hushAside() {
  document.getElementById("aside").textContent = "";
  if (!aside) return;
  speechSynthesis.cancel();
  endAside();
}

function endAside() {
  aside.onend = aside.onerror = null;
  if (heldNews) speak(heldNews);
  aside = heldNews = null;
}

export function speakNow(text) {
  heldNews = null;
  if (aside) endAside();
  speechSynthesis.cancel();
  return speak(text);
}

function speak(text) {
  const spoken = new SpeechSynthesisUtterance(text);
  spoken.lang = document.documentElement.lang;
  spoken.addEventListener("start", () => (hasSpoken = true));
  speechSynthesis.speak(spoken);
  return spoken;
}

// Says whatever is marked `data-announce` and was not on the last board, or all of it if `again`.
export function announceChanges(board, again) {
  const texts = [...board.querySelectorAll("[data-announce]")].map(wordsOf).filter(Boolean);
  const news = again ? texts : texts.filter((text) => !said.has(text));
  said = new Set(texts);
  if (news.length) announce(news.join(" "));
}

export function wordsOf(element) {
  const copy = element.cloneNode(true);
  for (const hidden of copy.querySelectorAll("[aria-hidden=true]")) hidden.remove();
  for (const picture of copy.querySelectorAll("[role=img]")) picture.replaceWith(` ${picture.ariaLabel ?? ""} `);
  return copy.textContent.replace(/\s+/g, " ").trim();
}
