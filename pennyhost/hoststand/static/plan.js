// Keeps the timeline and the covers scrolled to what matters.
"use strict";

// A name stays in view while its bar scrolls under the table names.
const plan = document.getElementById("plan");
function slideNames() {
  const bars = [...(plan?.querySelectorAll(".bar > svg") ?? [])];
  const hidden = bars.map((bar) => Math.max(0, plan.scrollLeft - bar.x.baseVal.value));
  bars.forEach((bar, at) => bar.querySelector("text").setAttribute("dx", hidden[at]));
}
plan?.addEventListener("scroll", slideNames);
document.addEventListener("htmx:afterSwap", slideNames);

// Open on the present moment.
const nowLine = plan?.querySelector(".now");
if (nowLine) {
  const from = nowLine.getBoundingClientRect().left - plan.getBoundingClientRect().left;
  plan.scrollLeft = from - plan.clientWidth / 3;
}
const covers = document.getElementById("covers");
const nextSeating = covers?.querySelector("div:not(.past)");
if (nextSeating) covers.scrollLeft = nextSeating.offsetLeft - covers.clientWidth / 3;
