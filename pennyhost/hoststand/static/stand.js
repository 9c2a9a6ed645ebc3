// Opens forms in the panel, sends taps without leaving the page, and says when Penny is away.
"use strict";

const byId = (id) => document.getElementById(id);
const [panel, toasts, main] = ["panel", "toast", "main"].map(byId);
const POLLS = [main, byId("unread")];
const TOAST_MS = 10000;
let byKeyboard = false;
document.addEventListener("keydown", () => (byKeyboard = true));
document.addEventListener("pointerdown", () => (byKeyboard = false));

// Toasts. A new one replaces the last, but word of a failure gives way only to the next tap.

function showToast(toast) {
  if (!toast.matches(".bad")) clearToasts(":not(.bad)", toast);
  // An open panel makes the rest of the page inert.
  (panel.open ? panel : document.body).append(toasts);
  setTimeout(function fade() {
    if (toast.contains(document.activeElement)) setTimeout(fade, TOAST_MS);
    else toast.remove();
  }, TOAST_MS);
}

function clearToasts(which, except) {
  for (const toast of toasts.querySelectorAll(`.toast${which}`)) if (toast !== except) toast.remove();
}

function complain(textContent) {
  const toast = Object.assign(document.createElement("div"), { className: "toast bad", textContent });
  showToast(toasts.appendChild(toast));
  return toast;
}

// A sign-in that ends must not take a form with it, so the page stays while staff sign in beside it.

let signedOut = false;

function askToSignIn() {
  if (toasts.querySelector(".sign-in")) return;
  const link = { className: "button sign-in", href: "/stand/login", target: "_blank", textContent: "Sign in" };
  complain("You are signed out. Sign in, then come back to this tab: what you typed is still here.")
    .append(Object.assign(document.createElement("a"), link));
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  signedOut = event.detail.xhr.status === 401;
  if (!signedOut) toasts.querySelector(".sign-in")?.parentElement.remove();
  else if (draftAt || main.querySelector("[name=opened]")) {
    event.preventDefault();
    askToSignIn();
  }
});

// Taps. Each is sent in its turn, and a repeat of one that the screen has yet to show is that tap.

let queue = Promise.resolve();
let current; // the tap whose answer is awaited
const unshown = new Map();

function send(control, verb, url, values) {
  const key = `${url} ${new URLSearchParams(values)}`;
  if (unshown.has(key)) return;
  const tap = { control, url, inPanel: panel.contains(control), answered: false };
  const name = control.getAttribute("aria-label") ?? (verb === "POST" && control.textContent);
  unshown.set(key, tap);
  clearToasts(".bad");
  control.setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    current = tap;
    try {
      await htmx.ajax(verb, url, { source: toasts, target: toasts, values });
    } catch {
      complain(`Penny did not answer${name ? ` “${name}”. Tap it again: it can't be done twice` : ""}.`);
    }
    control.removeAttribute("aria-busy");
    tap.answered = true;
    if (!tap.changed || !byId("seen")) unshown.delete(key);
  });
}

// A tap was meant for what the eye saw, and not for a button that has since come under the finger.
const SECOND_TAP_MS = 800;
const REACTION_MS = 350;
const FINGER_PX = 24;
const aimOf = (control) => control.getAttribute("formaction") ?? control;
let lastTap = {};
let drawnAt = -Infinity;
let layout = { at: -Infinity, buttons: [] };

function misaimed({ clientX: x, clientY: y }, button) {
  const now = performance.now();
  const again = Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX && now - lastTap.at < TOAST_MS;
  if (again && now - drawnAt < SECOND_TAP_MS && lastTap.aim !== aimOf(button)) return true;
  if (now - layout.at > REACTION_MS || !main.contains(button)) return false;
  const under = ({ box }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  const was = layout.buttons.find(under);
  return Boolean(was) && was.aim !== aimOf(button);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[data-panel]");
  const button = target.closest("form[data-quick] button");
  if (button && event.detail && misaimed(event, button)) {
    event.preventDefault();
    clearToasts(".bad");
    complain("The screen had just moved, so that tap did nothing.");
    return;
  }
  const { clientX: x, clientY: y } = event;
  if (event.detail) lastTap = { x, y, at: performance.now(), aim: aimOf(button ?? target) };
  if (link && !event.metaKey && !event.ctrlKey) {
    event.preventDefault();
    const url = link.getAttribute("href");
    if (!panel.open && url === draftAt) openPanel();
    else send(link, "GET", url);
  }
  if (target.closest("[data-print]")) {
    panel.close();
    window.print();
  }
  if (target.matches("[data-jump]")) target.showPicker?.();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method === "dialog") draftAt = undefined;
  if (signedOut && form.elements.opened) {
    event.preventDefault();
    askToSignIn();
  }
  if (!form.matches("[data-quick]")) return;
  event.preventDefault();
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  send(submitter ?? form, "POST", url, new FormData(form, submitter));
});

// Forms

document.addEventListener("input", ({ target }) => {
  if (panel.contains(target)) draftAt = shownAt;
  // A walk-in has one size: the one given last.
  const { more, party_size: sizes } = target.form?.elements ?? {};
  if (more && target === more) sizes.forEach((size) => (size.checked = !more.value && size.defaultChecked));
  else if (more && target.name === "party_size") more.value = "";
});

// A date from the picker goes at once. One that is being typed waits for Enter.
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-jump]") && target.value && !byKeyboard) target.form.submit();
});

// The panel. Back closes it, and a half-filled form is there again if the same link is tapped next.

let shownAt;
let draftAt;

function openPanel() {
  if (!history.state?.panel) history.pushState({ panel: true }, "");
  if (!panel.open) panel.showModal();
  clearToasts(":not(.bad)");
  panel.append(toasts);
  panel.scrollTop = 0;
  (panel.querySelector("[role=alert]") ?? panel.querySelector("[autofocus]") ?? byId("panel-title")).focus();
}

window.addEventListener("popstate", ({ state }) => {
  if (panel.open) panel.close();
  else if (!state?.panel) history.back(); // that entry was a closed panel's
});
panel.addEventListener("close", () => panel.open || document.body.append(toasts));

let acted = false;
document.addEventListener("changed", () => {
  current.changed = true;
  acted = !current.inPanel;
  if (!current.inPanel) return;
  draftAt = undefined;
  panel.close();
});

// Redrawing

// What staff have opened or are typing stays as it is.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => {
  const typing = element.matches("[type=search], input:focus");
  return name !== "open" && !(name === "value" && typing);
};

// Rows must not shift under a finger.
const LONGEST_PRESS_MS = 1500;
let pressedAt = -Infinity;
document.addEventListener("pointerdown", () => (pressedAt = performance.now()));
for (const lifted of ["pointerup", "pointercancel"]) {
  document.addEventListener(lifted, () => (pressedAt = -Infinity));
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRF-Token"] = document.body.dataset.csrf;
  if (detail.elt === main) detail.headers["X-Seen"] = byId("seen").dataset.seen;
});

function beforeRedraw() {
  const buttons = [...main.querySelectorAll("[data-quick] button")];
  layout = {
    at: performance.now(),
    buttons: buttons.map((button) => ({ aim: aimOf(button), box: button.getBoundingClientRect() })),
  };
  // The page would scroll after a row that has the focus, wherever that row went.
  if (!byKeyboard && document.activeElement.matches("main :is(a, button)")) document.activeElement.blur();
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const into = xhr.getResponseHeader("HX-Retarget");
  if (POLLS.includes(requestConfig.elt)) {
    detail.shouldSwap = xhr.status === 200 && performance.now() - pressedAt > LONGEST_PRESS_MS;
    if (detail.shouldSwap && requestConfig.elt === main) beforeRedraw();
  } else if (into) {
    detail.shouldSwap = true;
    detail.isError = false;
    // An earlier tap's refusal, which this answer is about to cover.
    const covered = into === "#panel-body" && panel.open && !current.inPanel;
    const refusal = covered && panel.querySelector("[role=alert]");
    if (refusal) complain(`${byId("panel-title").textContent}: not done. Open the booking to see why.`);
  } else if (xhr.status >= 400) {
    complain(xhr.status === 413 ? "That is too large to send." : "Something went wrong. Check whether that was done.");
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (POLLS.includes(detail.elt)) byId("offline").hidden = detail.successful || detail.xhr.status === 401;
  if (detail.elt === main) unshown.forEach((tap, key) => tap.answered && unshown.delete(key));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "unread") drawnAt = performance.now();
  if (target === toasts) showToast(toasts.lastElementChild);
  if (target === main) {
    document.title = byId("seen").dataset.title;
    // The row that had the keyboard's focus has gone elsewhere, so Undo is the next thing wanted.
    if (byKeyboard && acted) toasts.querySelector("button")?.focus();
    acted = false;
  }
  if (target.id === "panel-body") {
    if (current.control.matches("a")) [shownAt, draftAt] = [current.url, undefined];
    else if (!current.inPanel) shownAt = draftAt = undefined;
    openPanel();
  }
});

if (toasts.firstElementChild) showToast(toasts.firstElementChild);
