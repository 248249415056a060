// Collects the pictures that a child taps. Tapping a chosen one again puts it back.

const form = document.getElementById("secret-form");
const slots = [...form.querySelectorAll(".slot")];
const pictures = [...form.querySelectorAll(".picture-pad button")];
const { go, undo, secret } = form.elements;
let chosen = [];

function choose(next) {
  chosen = next;
  secret.value = chosen.map((picture) => picture.value).join(" ");
  for (const [at, slot] of slots.entries()) slot.replaceChildren(...(chosen[at]?.cloneNode(true).children ?? []));
  for (const picture of pictures) picture.setAttribute("aria-pressed", chosen.includes(picture));
  undo.disabled = chosen.length === 0;
  go.disabled = chosen.length < slots.length;
  if (!go.disabled) go.focus();
}

for (const picture of pictures) {
  picture.addEventListener("click", () => {
    if (chosen.includes(picture)) choose(chosen.filter((other) => other !== picture));
    else if (chosen.length < slots.length) choose([...chosen, picture]);
  });
}

undo.addEventListener("click", () => {
  if (chosen.length === 1) chosen[0].focus();
  choose(chosen.slice(0, -1));
});
