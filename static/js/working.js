// Shows a bar while something that the reader asked for is taking long enough to notice.
(() => {
  const PATIENCE = 80;
  const bar = document.getElementById("working");
  const awaited = new Set();
  let timer = 0;

  function begin(what) {
    if (!awaited.size) timer = setTimeout(() => (bar.hidden = false), PATIENCE);
    awaited.add(what);
  }

  function end(what) {
    if (!awaited.delete(what) || awaited.size) return;
    clearTimeout(timer);
    bar.hidden = true;
  }

  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    const isPoll = /every|load/.test(ctx.sourceElement.getAttribute("hx-trigger") ?? "");
    if (!isPoll && !ctx.early) begin(ctx);
  });
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => end(ctx));

  // Full screen hides the browser's own sign that a page is loading.
  addEventListener("submit", (event) => event.defaultPrevented || "downloads" in event.target.dataset || begin("page"));
  addEventListener("pageshow", () => end("page"));
})();
