// Holds the next step's panels ready, so that a press paints without waiting for the server. The press
// still posts its step, and the reply to that is the panels after it.
(() => {
  const byId = (id) => document.getElementById(id);
  const lab = byId("lab");
  const IDLE_MILLISECONDS = 30;
  let ready = null; // { step, text }
  let acknowledged = lab.innerHTML; // the panels to go back to, if a press cannot be saved
  let latest = null; // the reader's last request, while it is out or queued
  let turn = 0; // counts requests, to tell a look ahead that is out of date
  let timer = 0;

  const shownStep = () => Number(byId("screen").dataset.step);
  const wantsOne = () => "prefetch" in byId("screen").dataset && ready?.step !== shownStep() + 1 && !byId("progress");
  const keep = (headers, text) => (ready = text ? { step: Number(headers.get("Ahead")), text } : null);
  const show = (text) => htmx.swap({ text, target: lab, swap: "innerMorph", sourceElement: lab });

  async function look() {
    if (latest || !wantsOne()) return;
    const [form, asked] = [byId("run"), turn];
    const address = `${form.action.replace("?", "/ahead?")}&step=${shownStep()}&reached=${form.elements.reached.value}`;
    const reply = await fetch(address).catch(() => null);
    const text = reply?.ok ? await reply.text().catch(() => "") : "";
    if (asked === turn) keep(reply?.headers, text);
  }

  // Sending takes time too, so it waits for the paint; but not in a hidden tab, or one that is being left.
  function afterPaint(ctx) {
    return new Promise((done) => {
      requestAnimationFrame(() => setTimeout(done));
      if (window.scheduler) scheduler.postTask(done, { delay: 50 });
      else setTimeout(done, 50);
      window.onbeforeunload = window.onpagehide = () => {
        ctx.isLeft = true; // which rejects the fetch, though the press still arrives
        done();
      };
    });
  }

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.target !== lab || ctx.sourceElement.id === "poll") return;
    const { body } = ctx.request;
    const wanted = body.get("step") ?? body.get("to")?.match(/^step=(\d+)$/)?.[1];
    ctx.early = !latest && Number(wanted) === ready?.step && ready.text;
    [ready, latest, turn] = [null, ctx, turn + 1];
    if (!ctx.early) return;
    body.set("ahead", "yes");
    const painted = afterPaint(ctx);
    ctx.fetch = (address, request) => painted.then(() => fetch(address, { ...request, keepalive: true }));
    show(ctx.early);
  });

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (!ctx.response?.headers.has("Ahead")) return;
    event.preventDefault();
    if (ctx === latest) keep(ctx.response.headers, ctx.text);
  });

  document.addEventListener("htmx:finally:request", async ({ detail: { ctx } }) => {
    if (ctx.response?.headers.has("Ahead")) acknowledged = ctx.early;
    else if (ctx.text?.includes('id="screen"')) acknowledged = ctx.text;
    else if (ctx.early && ctx === latest && !ctx.isLeft && !byId("progress")) {
      const notice = [...byId("notice").childNodes].map((node) => node.cloneNode(true));
      await show(acknowledged);
      byId("notice").replaceChildren(...notice);
    }
    if (ctx !== latest && ctx.sourceElement.id !== "poll") return;
    if (ctx === latest) latest = null;
    clearTimeout(timer);
    timer = setTimeout(look, IDLE_MILLISECONDS);
  });
  look();
})();
