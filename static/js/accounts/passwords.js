// A password is typed only once at sign-up, so let people see what they typed.

for (const input of document.querySelectorAll("[data-show-password] [type=password]")) {
  const field = Object.assign(document.createElement("div"), { className: "password" });
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button quiet square" });
  button.innerHTML = '<span class="icon" data-icon="eye"></span>';
  button.title = input.form.dataset.showPassword;

  const show = (shown) => {
    input.type = shown ? "text" : "password";
    button.setAttribute("aria-pressed", shown);
  };
  button.addEventListener("click", () => show(input.type === "password"));
  input.form.addEventListener("submit", () => show(false)); // or the browser would remember it as plain text
  show(false);

  const focused = document.activeElement === input;
  input.replaceWith(field);
  field.append(input, button);
  if (focused) input.focus();
}
