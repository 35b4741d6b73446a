// A button with data-asks opens the one dialog that asks for a reason, and the answer goes to that address.

const dialog = document.getElementById("ask-reason");
const form = dialog.querySelector("form");
const error = document.getElementById("ask-reason-error");
let address;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-asks]");
  if (!button) return;
  if (address !== button.dataset.asks) form.reset();
  address = button.dataset.asks;
  document.getElementById("ask-reason-title").textContent = button.textContent;
  document.getElementById("ask-reason-about").textContent = button.dataset.about;
  error.textContent = "";
  dialog.showModal();
});

form.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.path = address;
});

// A toast would lie behind the dialog.
form.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  if (!xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return;
  error.textContent = xhr.responseText;
  event.stopPropagation();
});
