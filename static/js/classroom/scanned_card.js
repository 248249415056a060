// Moves a scanned card's key from the address bar into the form. Only a tap sends it.

function takeKey() {
  const key = location.hash.slice(1);
  if (!key || key === "main") return;
  history.replaceState(null, "", location.pathname + location.search);
  const form = document.getElementById("scanned");
  form.elements.card.value = key;
  form.hidden = false;
  document.getElementById("not-scanned").hidden = true;
  form.querySelector("button").focus();
}

takeKey();
// A second scan into the same tab changes only what follows the "#".
window.addEventListener("hashchange", takeKey);
