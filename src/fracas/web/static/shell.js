// Runs before the first paint, so that a chosen theme never flashes the other one.
document.documentElement.dataset.theme = localStorage.getItem("fracas-theme") ?? "";

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("fracas-theme", root.dataset.theme);
}

// The clipboard API needs HTTPS or localhost, and a table's server is often neither. Gives whether it copied.
async function copyText(text) {
  if (!navigator.clipboard) return copyBySelection(text);
  return navigator.clipboard.writeText(text).then(() => true, () => copyBySelection(text));
}

function copyBySelection(text) {
  const focused = document.activeElement;
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  // A dialog takes the focus back from anything outside it.
  (document.querySelector(".q-dialog .card") ?? document.body).append(area);
  area.style.cssText = "position: fixed; top: 0; opacity: 0";
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  focused.focus();
  return copied;
}

// Enter presses a dialog's main button, unless the focus is on something that Enter presses itself.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.repeat || event.isComposing || event.target.closest("button, a, summary")) return;
  const main = event.target.closest(".q-dialog")?.querySelectorAll(".btn.primary:not(.hidden)");
  if (main?.length !== 1) return;
  event.preventDefault();
  main[0].click();
});

// An element that the server has only just filled may take a few frames to be drawn.
function reveal(id, framesLeft = 30) {
  const element = getHtmlElement(id);
  if (element?.offsetHeight) element.scrollIntoView({ block: "nearest" });
  else if (framesLeft) requestAnimationFrame(() => reveal(id, framesLeft - 1));
}

// A tall card that starts high on the screen is usable as it is, and scrolling would hide whose turn it is.
function focusInView(element) {
  const top = element?.getBoundingClientRect().top;
  element?.focus({ preventScroll: top > 60 && innerHeight - top > 560 });
}

// The field may take a few frames to be drawn, and a menu that is closing takes the focus back.
function focusField(id, framesLeft = 90) {
  const field = getHtmlElement(id)?.querySelector("input, select, textarea");
  if (field && !document.querySelector(".q-menu")) field.focus();
  else if (framesLeft) requestAnimationFrame(() => focusField(id, framesLeft - 1));
}

// The setup that is being worked on goes along from page to page, and waits while others are visited.
const hasSetup = () => document.querySelector("a.takes-setup[aria-current]") !== null;

function carrySetup(link) {
  if (hasSetup()) {
    const query = new URLSearchParams(location.search);
    for (const key of ["run", "ask"]) query.delete(key);
    sessionStorage.setItem("fracas-setup", query);
  }
  const setup = sessionStorage.getItem("fracas-setup") ?? "";
  if (link?.matches(".takes-setup")) link.search = setup;
  if (link?.matches(".takes-homebrew")) link.search = new URLSearchParams(setup).has("homebrew") ? setup : "";
}
for (const type of ["pointerdown", "click"]) {
  document.addEventListener(type, ({ target }) => carrySetup(target.closest?.("a")), true);
}

// The server writes each change into the address, so a link waits until the server has seen them all.
const LONGEST_WAIT_MS = 5000;
let leavingBy = null;

document.addEventListener("click", (event) => {
  const link = event.target.closest?.(".masthead a[href]");
  if (!link || !hasSetup() || !window.did_handshake || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  leavingBy = link;
  emitEvent("leaving");
  setTimeout(leave, LONGEST_WAIT_MS);
});

function leave() {
  if (!leavingBy) return;
  carrySetup(leavingBy);
  location.href = leavingBy.href;
  leavingBy = null;
}

// The server marks a page that has edits which are not saved yet.
addEventListener("beforeunload", (event) => {
  if (document.querySelector(".unsaved")) event.preventDefault();
});

// After a click on something marked "once", the rest of a double click is ignored, wherever it lands.
let clickedOnce = false;
for (const type of ["mousedown", "click"]) {
  document.addEventListener(type, (event) => {
    if (event.detail > 1 && clickedOnce) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (type === "click") clickedOnce = Boolean(event.target.closest?.(".once"));
  }, true);
}

// When a redraw takes away what had the focus, the keyboard carries on from its successor, or from nearby.
let focused = null;
const nameOf = (element) => element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).textContent;

document.addEventListener("focusin", ({ target }) => {
  const around = [];
  for (let each = target.parentElement; each; each = each.parentElement) around.push(each);
  focused = target.matches(":focus-visible") ? { target, name: nameOf(target), around } : null;
});
document.addEventListener("pointerdown", () => (focused = null));

new MutationObserver(() => {
  if (!focused || focused.target.getClientRects().length) return;
  const { target, name, around } = focused;
  const nearest = around.find((each) => each.getClientRects().length);
  focused = null;
  if (!nearest || nearest === document.body) return;
  const successor = [...nearest.querySelectorAll(target.tagName)].find((each) => nameOf(each) === name && each.getClientRects().length);
  if (!successor) nearest.tabIndex = -1;
  (successor ?? nearest).focus({ preventScroll: true });
}).observe(document.documentElement, { childList: true, subtree: true });
