// For a page that htmx keeps polling: gives up on a lost request, and says when the server is away.

const GIVE_UP_MS = 8_000;

// Otherwise one request lost on the Wi-Fi would hold up all the later ones.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.timeout = GIVE_UP_MS;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const warning = document.getElementById("unreachable");
  if (warning && detail.successful) warning.hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    // The server is there, and says that what this page shows has gone or is no longer ours to see.
    if ([403, 404].includes(detail.xhr.status)) location.reload();
    else document.getElementById("unreachable")?.removeAttribute("hidden");
  });
}
