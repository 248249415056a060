// The line to the server: a WebSocket while one works, and plain requests while it does not.
// Both carry the same HTML fragments.

const SILENCE_MS = 12_000; // more than two heartbeats
const POLL_MS = 1_000;
const RETRY_SOCKET_MS = 4_000;
const REQUEST_MS = 8_000;

const element = document.getElementById("link");
const csrf = JSON.parse(document.body.getAttribute("hx-headers"));

export function openLink({ onFragment, onLost, onReachable, sequence }) {
  let socket = null;
  let heardAt = null; // null until this socket has carried something
  let triedAt = 0;
  let tries = 0;
  let fetching = false;

  const socketWorks = () => heardAt !== null && performance.now() - heardAt < SILENCE_MS;

  function connect() {
    heardAt = null;
    triedAt = performance.now();
    tries += 1;
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = new WebSocket(location.origin.replace("http", "ws") + element.dataset.socket);
    socket.onmessage = ({ data }) => {
      heardAt = performance.now();
      tries = 0;
      onReachable(true);
      onFragment(data);
    };
    socket.onclose = () => {
      if (heardAt === null) return;
      heardAt = null;
      onLost();
      refresh();
    };
  }

  async function request(url, options) {
    try {
      const headers = { ...csrf, "HX-Request": "true" };
      const patience = new AbortController();
      setTimeout(() => patience.abort(), REQUEST_MS);
      const response = await fetch(url, { ...options, headers, signal: patience.signal });
      const signIn = response.headers.get("HX-Redirect");
      if (signIn || response.status === 404) return location.assign(signIn ?? "/");
      // The form token changes when someone signs in again in another tab.
      if (response.status === 403) return location.reload();
      const html = await response.text();
      onReachable(response.status < 500);
      onFragment(html);
    } catch {
      onReachable(false);
    }
  }

  async function refresh() {
    if (fetching) return;
    fetching = true;
    await request(`${element.dataset.board}?have=${sequence()}`);
    fetching = false;
  }

  const postMove = (body) => request(element.dataset.move, { method: "POST", body });
  // With no socket, as in a guide, the board changes only in answer to the page's own messages.
  if (!element.dataset.socket) return { refresh() {}, send: (message) => postMove(JSON.stringify(message)) };

  setInterval(() => {
    if (socketWorks()) return;
    refresh();
    if (performance.now() - triedAt > RETRY_SOCKET_MS * Math.min(tries + 1, 8)) connect();
  }, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  connect();

  return {
    refresh,
    send(message, { post = false } = {}) {
      const body = JSON.stringify(message);
      if (socketWorks() && !post) socket.send(body);
      else postMove(body);
    },
  };
}
