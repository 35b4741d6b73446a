// The room form: presets fill in the rules, and a table that cannot be dealt cannot be picked.

const form = document.getElementById("new-room");
const { presets, mostSeats, mayStake } = JSON.parse(document.getElementById("guidance").textContent);
const fields = form.elements;

const isSwitch = (name) => fields[name].type === "checkbox";
const read = (name) => String(isSwitch(name) ? fields[name].checked : fields[name].value);

function write(name, value) {
  if (isSwitch(name)) fields[name].checked = value === "true";
  else fields[name].value = value;
}

function allow(name, allowed) {
  for (const choice of fields[name]) choice.disabled = !choice.checked && !allowed(Number(choice.value));
}

function refresh() {
  for (const preset of fields.preset) {
    preset.checked = Object.entries(presets[preset.value]).every(([name, value]) => read(name) === value);
  }
  allow("size", (seats) => seats <= mostSeats[read("deck")]);
  allow("deck", (deck) => Number(read("size")) <= mostSeats[deck]);
  allow("stake", (stake) => mayStake || stake === 0);
  fields.mentor.disabled = read("stake") !== "0";
  if (fields.mentor.disabled) fields.mentor.checked = false;
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "preset") for (const rule of Object.entries(presets[target.value])) write(...rule);
  refresh();
});
window.addEventListener("pageshow", refresh);
refresh();
