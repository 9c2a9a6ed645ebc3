// Opens forms in the panel, sends taps without leaving the page, and says when Penny is away.
"use strict";

const byId = (id) => document.getElementById(id);
const [panel, toast, main] = ["panel", "toast", "main"].map(byId);
const POLLS = [main, byId("unread")];
const TOAST_MS = 10000;
let toastTimer;
let sending = false;
let pressed = false;
let byKeyboard = false;
let acted = false;

Idiomorph.defaults.ignoreActiveValue = true;
// A fold that staff opened stays open when the page is redrawn.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

function showToast() {
  // An open panel makes the rest of the page inert.
  (panel.open ? panel : document.body).append(toast);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(function fade() {
    if (toast.contains(document.activeElement)) toastTimer = setTimeout(fade, TOAST_MS);
    else toast.replaceChildren();
  }, TOAST_MS);
}

function complain(words) {
  const note = Object.assign(document.createElement("div"), { className: "toast bad" });
  note.textContent = words;
  toast.replaceChildren(note);
  showToast();
}

async function send(verb, url, values) {
  if (sending) return; // a double tap is one tap
  sending = true;
  try {
    await htmx.ajax(verb, url, { source: toast, target: toast, values });
  } catch {
    complain("Penny did not answer. Check whether that was done before trying again.");
  } finally {
    sending = false;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-panel]");
  if (link && !event.metaKey && !event.ctrlKey) {
    event.preventDefault();
    send("GET", link.getAttribute("href"));
  }
  if (event.target.closest("[data-print]")) {
    panel.close();
    window.print();
  }
  if (event.target.matches("[data-jump]")) event.target.showPicker?.();
  // The second tap of a double tap would land on whichever button has taken the first one's place.
  if (event.detail > 1 && event.target.closest("form[data-quick] button")) event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-quick]")) return;
  event.preventDefault();
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  send("POST", url, new FormData(form, submitter));
});

// A date from the picker goes at once. One that is being typed waits for Enter.
document.addEventListener("keydown", () => (byKeyboard = true));
document.addEventListener("pointerdown", () => (byKeyboard = false));
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-jump]") && target.value && !byKeyboard) target.form.submit();
});

// Rows must not shift under a finger.
document.addEventListener("pointerdown", () => (pressed = true));
for (const lifted of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(lifted, () => (pressed = false));
}

document.addEventListener("changed", () => {
  acted = !panel.open;
  panel.close();
});
panel.addEventListener("close", () => document.body.append(toast));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRF-Token"] = document.body.dataset.csrf;
  if (detail.elt === main) detail.headers["X-Seen"] = byId("seen").dataset.seen;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  if (POLLS.includes(requestConfig.elt)) {
    detail.shouldSwap = xhr.status === 200 && !pressed;
  } else if (xhr.getResponseHeader("HX-Retarget")) {
    detail.shouldSwap = true;
    detail.isError = false;
  } else if (xhr.status >= 400) {
    complain(xhr.status === 413 ? "That is too large to send." : "Something went wrong. Check whether that was done.");
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (POLLS.includes(detail.elt)) byId("offline").hidden = Boolean(detail.successful);
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === toast) showToast();
  // The row that had the keyboard's focus has gone elsewhere, so Undo is the next thing wanted.
  if (target === main && byKeyboard && acted) toast.querySelector("button")?.focus();
  if (target === main) acted = false;
  if (target.id !== "panel-body") return;
  toast.replaceChildren();
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  (target.querySelector("[role=alert]") ?? target.querySelector("[autofocus]") ?? byId("panel-title")).focus();
});

// A name stays in view while its bar scrolls under the table names.
const plan = byId("plan");
function slideNames() {
  const bars = [...(plan?.querySelectorAll(".bar > svg") ?? [])];
  const hidden = bars.map((bar) => Math.max(0, plan.scrollLeft - bar.x.baseVal.value));
  bars.forEach((bar, at) => bar.querySelector("text").setAttribute("dx", hidden[at]));
}
plan?.addEventListener("scroll", slideNames);
main.addEventListener("htmx:afterSwap", slideNames);

// Open on the present moment.
const nowLine = plan?.querySelector(".now");
if (nowLine) {
  const from = nowLine.getBoundingClientRect().left - plan.getBoundingClientRect().left;
  plan.scrollLeft = from - plan.clientWidth / 3;
}
const covers = byId("covers");
const nextSeating = covers?.querySelector("div:not(.past)");
if (nextSeating) covers.scrollLeft = nextSeating.offsetLeft - covers.clientWidth / 3;
if (toast.children.length) showToast();
