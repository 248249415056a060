// Shows `<div data-when="who" data-is="chosen">` only while the form's field `who` has that value.

function update() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const value = new FormData(part.closest("form")).get(part.dataset.when);
    part.hidden = !part.dataset.is.split(/\s+/).includes(value);
  }
}

document.addEventListener("change", update);
update();
