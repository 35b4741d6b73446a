// Keeps the page's socket alive. htmx alone never notices a half-open socket, and gives up on most closes.
// While the socket is down, <html> carries data-offline.

const RELOAD = 4001;
const MAKE_WAY = 4002;
const RETRIED_BY_HTMX = [1006, 1011, 1012, 1013];
const SILENCE_MS = 14000; // the server beats at least every ten seconds
const CONNECT_MS = 6000;
const SIDELINED_MS = 20000;

const root = document.documentElement;
let socket;
let watchdog;
let heardAt = Date.now();
let leaving = false;

const retryDelay = (attempt) => Math.min(2000, 250 * 2 ** attempt) * (0.5 + Math.random() / 2);

// Tell htmx that the socket broke, which makes it reconnect, and stop listening to the old one.
function abandon() {
  const { onclose } = socket;
  if (!onclose) return;
  socket.onclose = socket.onopen = socket.onerror = null;
  socket.close();
  onclose(new CloseEvent("close", { code: 1006 }));
}

function expectNewsWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(abandon, ms);
}

// Coming straight back would only push out another page, so wait until this one is used, or has been in sight a while.
function whenWanted(reconnect) {
  const waiting = new AbortController();
  const timer = setTimeout(wanted, SIDELINED_MS * (1 + Math.random()));
  function wanted() {
    if (document.hidden) return;
    waiting.abort();
    clearTimeout(timer);
    reconnect();
  }
  for (const name of ["visibilitychange", "pointerdown", "keydown"]) document.addEventListener(name, wanted, { signal: waiting.signal });
}

htmx.config.wsReconnectDelay = retryDelay;
htmx.createWebSocket = (url) => {
  socket = new WebSocket(url);
  expectNewsWithin(CONNECT_MS);
  return socket;
};

document.addEventListener("htmx:wsOpen", () => {
  root.removeAttribute("data-offline");
  document.getElementById("paused").replaceChildren();
  expectNewsWithin(SILENCE_MS);
});

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  heardAt = Date.now();
  expectNewsWithin(SILENCE_MS);
  const { message, socketWrapper } = event.detail;
  if (message.startsWith("beat ")) {
    event.preventDefault();
    socketWrapper.send(JSON.stringify({ beat: message.slice(5) }));
  }
});

document.addEventListener("htmx:wsClose", ({ detail: { event, socketWrapper } }) => {
  clearTimeout(watchdog);
  socket.onclose = null;
  if (leaving) return;
  root.setAttribute("data-offline", "");
  if (event.code === RELOAD) location.reload();
  else if (event.code === MAKE_WAY) whenWanted(socketWrapper.reconnect);
  else if (!RETRIED_BY_HTMX.includes(event.code)) setTimeout(socketWrapper.reconnect, retryDelay(2));
});

// A phone freezes timers and sockets in the background without telling either end.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && Date.now() - heardAt > SILENCE_MS - 4000) abandon();
});
addEventListener("offline", abandon);
addEventListener("pagehide", () => (leaving = true));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
