// Holds the next step's panels ready, so that a press paints without waiting for the server. The press
// still posts its step, and the reply to that is the panels after it.
(() => {
  const byId = (id) => document.getElementById(id);
  const lab = byId("lab");
  const IDLE_MILLISECONDS = 30;
  let ready = null; // { step, text }
  let latest = null; // the reader's last request, while it is out or queued
  let turn = 0; // counts requests, to tell a look ahead that is out of date
  let timer = 0;

  const shownStep = () => Number(byId("screen").dataset.step);
  const wantsOne = () => "foreseen" in byId("screen").dataset && ready?.step !== shownStep() + 1 && !byId("progress");
  const keep = (headers, text) => (ready = text ? { step: Number(headers.get("Ahead")), text } : null);

  async function look() {
    if (latest || !wantsOne()) return;
    const [form, asked] = [byId("run"), turn];
    const address = `${form.action.replace("?", "/ahead?")}&step=${shownStep()}&reached=${form.elements.reached.value}`;
    const reply = await fetch(address).catch(() => null);
    const text = reply?.ok ? await reply.text().catch(() => "") : "";
    if (asked === turn) keep(reply?.headers, text);
  }

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.target !== lab || ctx.sourceElement.id === "poll") return;
    const { body } = ctx.request;
    const wanted = body.get("step") ?? body.get("to")?.match(/^step=(\d+)$/)?.[1];
    const text = !latest && Number(wanted) === ready?.step && ready.text;
    ready = null;
    turn += 1;
    latest = ctx;
    if (!text) return;
    body.set("ahead", "yes");
    const painted = new Promise((done) => (document.hidden ? done() : requestAnimationFrame(() => setTimeout(done))));
    ctx.fetch = (...request) => painted.then(() => fetch(...request));
    htmx.swap({ text, target: lab, swap: "innerMorph", sourceElement: lab });
  });

  lab.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (!ctx.response?.headers.has("Ahead")) return;
    event.preventDefault();
    if (ctx === latest) keep(ctx.response.headers, ctx.text);
  });

  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx === latest) latest = null;
    clearTimeout(timer);
    if (ctx.target === lab || ctx.sourceElement.id === "poll") timer = setTimeout(look, IDLE_MILLISECONDS);
  });
  look();
})();
