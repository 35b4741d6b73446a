// On a small screen the chat is a drawer over the table, and its button marks unread lines.

export function listenToDrawer() {
  const stage = document.querySelector(".stage");
  const chat = document.getElementById("chat");
  if (!stage || !chat) return;

  function show(open) {
    stage.classList.toggle("chat-open", open);
    stage.classList.remove("chat-unread");
    stage.querySelector("#chat-toggle")?.setAttribute("aria-expanded", open);
  }

  document.addEventListener("click", ({ target }) => {
    const open = stage.classList.contains("chat-open");
    if (target.closest("#chat-toggle")) show(!open);
    else if (open && target.closest("#table")) show(false);
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !stage.classList.contains("chat-open")) return;
    show(false);
    stage.querySelector("#chat-toggle").focus();
  });

  const lastLine = () => document.getElementById("chat-lines")?.lastElementChild?.id;
  let seen = lastLine();
  new MutationObserver(() => {
    if (lastLine() !== seen && !chat.offsetHeight) stage.classList.add("chat-unread");
    seen = lastLine();
  }).observe(chat, { childList: true, subtree: true });
}
