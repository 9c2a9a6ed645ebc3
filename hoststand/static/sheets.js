// Sends the file without leaving the page, so that it stays chosen after a check, and shows progress.
const [form, working, outcome] = ["upload", "working", "outcome"].map((id) => document.getElementById(id));
const [stageName, bar] = working.children;
const chooser = form.elements.file;
const url = form.getAttribute("action");

function complain(words) {
  outcome.replaceChildren(Object.assign(document.createElement("p"), { className: "notice bad", textContent: words }));
}

function show({ stage, done, total }) {
  if (stage) stageName.textContent = stage;
  if (total) bar.value = done / total;
}

async function send(body) {
  const reply = await fetch(url, { method: "POST", body });
  if (reply.redirected) return location.reload(); // signed out
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const said = page.getElementById("outcome");
  if (said) outcome.replaceChildren(...said.children);
  else complain(page.querySelector("[role=alert]").textContent);
}

chooser.addEventListener("change", () => outcome.replaceChildren());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!working.hidden) return; // a double tap is one tap
  if (chooser.files[0].size > chooser.dataset.most) return complain(chooser.dataset.tooBig);
  outcome.replaceChildren();
  stageName.textContent = "Sending";
  bar.removeAttribute("value");
  working.hidden = false;
  const ask = () => fetch(`${url}/progress`).then((reply) => reply.json()).then(show, () => {});
  const asking = setInterval(ask, 400);
  try {
    await send(new FormData(form, event.submitter));
  } catch {
    complain("No answer came, or the file has changed. Choose it and try again: nothing is added twice.");
  } finally {
    clearInterval(asking);
    working.hidden = true;
    outcome.scrollIntoView({ block: "nearest" });
  }
});
