// Opens one child's panel over the monitor, and closes it when the teacher has chosen.

const NOTICE_MS = 8_000;

const panel = document.getElementById("child");
const notice = document.getElementById("notice");
let noticeTimer;

panel.addEventListener("htmx:afterSwap", () => panel.open || panel.showModal());
panel.addEventListener("htmx:beforeSend", () => panel.close());
panel.addEventListener("click", ({ target }) => target === panel && panel.close());

new MutationObserver(() => {
  clearTimeout(noticeTimer);
  if (notice.textContent) noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}).observe(notice, { childList: true });
