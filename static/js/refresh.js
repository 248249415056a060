// A `data-live` part of a page is polled by htmx, and here only what has changed is replaced.
// So focus, a half-made click and a screen reader's place all survive a refresh.

const GIVE_UP_MS = 8_000;

function patch(parent, fresh) {
  let old = parent.firstChild;
  for (const node of [...fresh.childNodes]) {
    const kept = counterpart(node, old);
    if (!kept) {
      parent.insertBefore(node, old);
      if (node instanceof Element) htmx.process(node);
      continue;
    }
    old = removeUpTo(old, kept).nextSibling;
    if (kept instanceof Element) {
      copyAttributes(kept, node);
      patch(kept, node);
    } else if (kept.nodeValue !== node.nodeValue) kept.nodeValue = node.nodeValue;
  }
  removeUpTo(old, null);
}

// The next old node if it is of the same kind, or else a later one that has the same id.
function counterpart(node, old) {
  while (old && (old.nodeName !== node.nodeName || old.id !== node.id)) {
    if (!node.id) return null;
    old = old.nextSibling;
  }
  return old;
}

function removeUpTo(node, last) {
  while (node !== last) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
  return last;
}

function copyAttributes(element, fresh) {
  const url = element.getAttribute("hx-post");
  for (const name of element.getAttributeNames()) if (!fresh.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  if (url !== element.getAttribute("hx-post")) htmx.process(element);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !detail.target.matches("[data-live]")) return;
  detail.shouldSwap = false;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: detail.serverResponse }).content;
  // A word about what a button did goes outside the part that is about to be refreshed again.
  const notice = fresh.getElementById("notice");
  if (notice) document.getElementById("notice").textContent = notice.textContent;
  notice?.remove();
  patch(detail.target, fresh);
});

// Otherwise one request lost on the Wi-Fi would hold up all the later ones.
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.timeout = GIVE_UP_MS));

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const warning = document.getElementById("unreachable");
  if (warning && detail.successful) warning.hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => document.getElementById("unreachable")?.removeAttribute("hidden"));
}
