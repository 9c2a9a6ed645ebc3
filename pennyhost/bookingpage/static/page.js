// The page works without this. It counts the hold down, and keeps what was typed over a reload.
const keep = (more) => history.replaceState({ ...history.state, ...more }, "");
// A frame may be refused storage. Then only this page's own entry in the history keeps the words.
const stored = (use) => { try { return use(sessionStorage); } catch { return null; } };

for (const field of document.querySelectorAll("[data-kept]")) {
  const key = `typed ${field.name}`;
  field.value ||= history.state?.[key] ?? stored((tab) => tab.getItem(key)) ?? "";
  field.addEventListener("input", () => {
    keep({ [key]: field.value });
    stored((tab) => tab.setItem(key, field.value));
  });
}
if (document.querySelector(".tick")) stored((tab) => tab.removeItem("typed notes"));

// So that Back finds the same visit, to which its own held table still looks free.
document.querySelector("#times")?.addEventListener("submit", ({ target }) => history.replaceState(null, "", target.action));

const hold = document.querySelector("[data-until]");
if (hold) {
  const { until, left, held, lapsed } = hold.dataset;
  // Back shows an old copy of the page, so the end is worked out only once, by this device's clock.
  if (history.state?.until !== until) keep({ until, ends: Date.now() + left * 1000 });
  const { ends } = history.state;
  const tick = () => {
    const seconds = Math.ceil((ends - Date.now()) / 1000);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (seconds > 0) setTimeout(tick, 1000);
    else { hold.role = "status"; hold.classList.add("lapsed"); }
    hold.textContent = seconds > 0 ? held.replace("#", clock) : lapsed;
  };
  tick();
}
