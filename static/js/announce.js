// Speech for screen readers, and aloud for children who have that aid.

const readsAloud = document.documentElement.classList.contains("read-aloud") && "speechSynthesis" in window;
let said = new Set();

export function announce(text) {
  document.getElementById("announcer").textContent = text;
  if (readsAloud) {
    speechSynthesis.cancel();
    const spoken = new SpeechSynthesisUtterance(text);
    spoken.lang = document.documentElement.lang;
    speechSynthesis.speak(spoken);
  }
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
