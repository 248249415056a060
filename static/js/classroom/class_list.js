// Previews a class list as soon as it is pasted, typed or chosen.

const form = document.getElementById("class-list");
const { text, file } = form.elements;
const [preview, news, tooBig, notSent] = ["preview", "preview-news", "too-big", "not-sent"].map((id) =>
  document.getElementById(id),
);

function show(part) {
  for (const each of [preview, tooBig, notSent]) each.hidden = each !== part;
}

text.addEventListener("input", () => {
  file.value = "";
  // Until the new preview comes, the old one would add a list that is no longer the teacher's.
  preview.querySelector("button.primary")?.setAttribute("disabled", "");
  htmx.trigger(form, "edited");
});
file.addEventListener("change", () => form.querySelector("button").click());

// What classmates would see was worked out for the row as it was offered.
preview.addEventListener("input", ({ target }) => {
  if (target.matches(".name, .question select")) target.closest("tbody")?.querySelector(".seen-as").replaceChildren();
});
// Enter in a name finishes that correction, and must not add a list that is only half checked.
preview.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".name")) event.preventDefault();
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if ((file.files[0]?.size ?? text.value.length) <= Number(file.dataset.mostBytes)) return;
  event.preventDefault();
  show(tooBig);
});
document.addEventListener("htmx:sendError", () => show(notSent));
document.addEventListener("htmx:responseError", ({ detail }) => show(detail.xhr.status === 413 ? tooBig : notSent));
document.addEventListener("htmx:afterSwap", () => {
  show(preview);
  news.textContent = preview.querySelector("[data-news]").textContent;
  // On a narrow screen the preview is below the list. Someone who is typing stays where they are.
  if (document.activeElement !== text && !preview.contains(document.activeElement)) {
    preview.querySelector("[data-news]").scrollIntoView({ block: "nearest" });
  }
});
