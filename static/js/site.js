// What every page has: toasts, dialogs and the account menu.

const toasts = document.getElementById("toasts");

function dismissOnceRead(element) {
  setTimeout(() => element.remove(), 3000 + 50 * element.textContent.length);
}

function toast(text, level = "") {
  for (const shown of [...toasts.children]) if (shown.textContent === text) shown.remove();
  const element = document.createElement("p");
  element.className = `toast ${level}`;
  element.textContent = text;
  toasts.append(element);
}

// Toasts come with the page, from scripts, and swapped in by htmx.
[...toasts.children].forEach(dismissOnceRead);
new MutationObserver((changes) => {
  for (const change of changes) change.addedNodes.forEach(dismissOnceRead);
}).observe(toasts, { childList: true });

document.addEventListener("toast", ({ detail }) => toast(detail.value, detail.level));
document.addEventListener("htmx:sendError", () => toast(toasts.dataset.offline, "error"));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast((explained && xhr.responseText) || toasts.dataset.failed, "error");
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  target.closest("[data-closes]")?.closest("dialog").close();
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
});
