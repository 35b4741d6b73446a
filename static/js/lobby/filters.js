// The lobby's filters live in the address, and the socket is told of each change.

const form = document.getElementById("filters");
let socket = null;

const query = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value)).toString();
const tellServer = () => socket?.send(JSON.stringify({ filter: query() }));

document.addEventListener("htmx:wsBeforeMessage", ({ detail }) => {
  if (socket) return;
  socket = detail.socketWrapper;
  tellServer();
});
document.addEventListener("htmx:wsClose", () => (socket = null));

form.addEventListener("change", () => {
  history.replaceState(null, "", query() ? `?${query()}` : location.pathname);
  tellServer();
});
