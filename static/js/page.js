// Small behaviours that any page can ask for by attribute, as the CSP allows no inline script.

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  if (target.closest("[data-closes]") || isBackdrop(target, clientX, clientY)) target.closest("dialog").close();
  if (target.closest("[data-print]")) window.print();
  if (!target.closest("[data-back]")) return;
  if (history.length > 1) history.back();
  else location.assign("/");
});

function isBackdrop(target, x, y) {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return target.matches("dialog") && (x < left || x > right || y < top || y > bottom);
}

// A double click must not send a form twice. The pause is short, as a download never leaves the page.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.dataset.sending) return event.preventDefault();
  form.dataset.sending = "yes";
  setTimeout(() => delete form.dataset.sending, 2000);
});

// Going back must not show the last child's page from the browser's memory.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

// Nor must a tab that was left open. Each page tells the browser's other tabs whose it is.
const { viewer } = document.body.dataset;
if (viewer && "BroadcastChannel" in window) {
  const tabs = new BroadcastChannel("viewer");
  tabs.addEventListener("message", ({ data }) => {
    if (data === viewer) return;
    document.body.hidden = true;
    location.replace("/");
  });
  tabs.postMessage(viewer);
}
