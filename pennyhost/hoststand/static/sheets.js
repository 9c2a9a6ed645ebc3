// Sends the import's forms without leaving the page, checks again at each change, and shows progress.
const [PAGE, POLL_MS] = ["/stand/sheets", 700];
const byId = (id) => document.getElementById(id);
const [sheets, said] = ["sheets", "said"].map(byId);
let turn = Promise.resolve(); // requests go one at a time, so that no tap is lost to another
let [sending, timer] = [0];

function notice(words, kind) {
  byId("notice")?.remove();
  const line = Object.assign(document.createElement("p"), { id: "notice", className: `notice ${kind}`, textContent: words });
  sheets.prepend(line);
  line.scrollIntoView({ block: "nearest" });
  said.textContent = words;
}

async function show(url, options) {
  const reply = await fetch(url, options);
  if (new URL(reply.url).pathname.endsWith("/login")) return location.reload();
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const fresh = page.getElementById("sheets");
  if (!fresh) return notice(page.querySelector("[role=alert]").textContent, "bad");
  const [focused, chooser] = [document.activeElement.id, byId("file")];
  const refusal = options ? [] : sheets.querySelectorAll(":scope > [role=alert]");
  sheets.replaceChildren(...refusal, ...fresh.children);
  if (url !== PAGE || !options) byId("file").replaceWith(chooser); // it may hold the next file
  byId(focused)?.focus({ preventScroll: true });
  said.textContent = sheets.querySelector("[data-say]")?.textContent ?? "";
  if (options && !(focused.startsWith("choice-") && byId(focused))) sheets.firstElementChild.scrollIntoView({ block: "nearest" });
}

const isUnderway = () => sheets.querySelector("[data-underway]");

function watch() {
  clearTimeout(timer);
  if (isUnderway()) timer = setTimeout(() => (turn = turn.then(() => show(PAGE)).catch(() => {}).then(watch)), POLL_MS);
}

async function readingDone() {
  while (isUnderway()) await new Promise((go) => setTimeout(go, POLL_MS)).then(() => show(PAGE));
}

function send(url, body) {
  sheets.ariaBusy = Boolean(++sending);
  turn = turn
    .then(async () => show(url, { method: "POST", body: await body() }))
    .catch(() => notice("No answer came, or the file has changed. Try again: nothing is added twice.", "bad"))
    .then(() => ((sheets.ariaBusy = Boolean(--sending)), watch()));
}

// Only the choice that was changed is sent, for the reading that is on the page when its turn comes.
function act(fields) {
  const key = byId("in-hand").elements.key.value;
  send(`${PAGE}/file`, async () => {
    if (!fields.action) await readingDone();
    const { csrf, run } = byId("in-hand").elements;
    return new URLSearchParams({ csrf: csrf.value, key, run: run.value, ...fields });
  });
}

sheets.addEventListener("change", ({ target }) => {
  if (target.form.id === "in-hand" && target.validity.valid) act({ [target.name]: target.value });
});

sheets.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (submitter.dataset.sent && sending) return; // a double tap is one tap
  submitter.dataset.sent = true;
  if (form.id === "in-hand") return act({ action: submitter.value });
  const { files, dataset } = byId("file");
  if (files[0].size > dataset.most) return notice(dataset.tooBig, "bad");
  const body = new FormData(form, submitter);
  notice(`Sending ${files[0].name}…`, "");
  send(PAGE, () => body);
});

watch();
