// The game master's keys. keyboard.py lists them, and marks the buttons that they press.
const TYPED_IN = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility() && !each.disabled);
const following = (items, index, step) => items.at(index < 0 ? Math.min(step, 0) : (index + step) % items.length);

function nextTarget(step) {
  const targets = shown(".targets .option");
  following(targets, targets.findIndex((each) => each.ariaPressed === "true"), step)?.click();
}

function nextWeapon(step) {
  const list = shown(".action-panel select").find((each) => each.labels[0]?.textContent === "Weapon");
  if (!list) return;
  list.selectedIndex = (list.selectedIndex + step + list.length) % list.length;
  list.dispatchEvent(new Event("change"));
}

function nextOption(step) {
  const options = shown(".action-panel :is(.chip, .other-options)");
  following(options, options.indexOf(document.activeElement), step)?.focus();
}

const STEPPERS = { t: nextTarget, w: nextWeapon, o: nextOption };

function handle(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector(".q-dialog, .q-menu")) return;
  if (event.target.closest?.(TYPED_IN)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // A key that is held down must not pass several turns.
  if (event.repeat || event.key?.length !== 1) return;
  const key = event.key.toLowerCase();
  const [dice] = shown(".dice-pad input");
  if (/\d/.test(key) && dice) return dice.focus(); // The digit then goes into the field.
  if (key in STEPPERS) STEPPERS[key](event.shiftKey ? -1 : 1);
  else {
    const button = /\d/.test(key) ? shown(".numbered > button")[key - 1] : shown("[data-key]").find((each) => each.dataset.key === key);
    if (!button) return;
    if (key === "m") button.focus();
    button.click();
  }
  event.preventDefault();
}

// A menu is filled after it has opened, so the arrow keys look for its items each time.
function moveInMenu(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const items = step ? shown(".table-menu .q-item") : [];
  if (!items.length) return;
  event.preventDefault();
  event.stopPropagation();
  following(items, items.indexOf(document.activeElement), step).focus();
}

export default {
  template: `<span class="has-keys" hidden></span>`,
  mounted() {
    document.addEventListener("keydown", handle);
    document.addEventListener("keydown", moveInMenu, true);
  },
  unmounted() {
    document.removeEventListener("keydown", handle);
    document.removeEventListener("keydown", moveInMenu, true);
  },
};
