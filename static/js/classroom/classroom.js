// Conveniences on the teacher's classroom pages. Each page works without them.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => {
    button.previousElementSibling.select();
    // The newer clipboard API is missing on plain HTTP, which is how a laptop serves a school.
    if (document.execCommand("copy")) button.textContent = button.dataset.copy;
  });
}

for (const button of document.querySelectorAll("[data-tick-all]")) {
  button.addEventListener("click", () => {
    for (const box of button.form.querySelectorAll("[type=checkbox]")) box.checked = true;
  });
}
