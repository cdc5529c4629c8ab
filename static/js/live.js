// Pages that redraw themselves by GET: their address, their keys, and presses made while a request is out.
(() => {
  let wanted = null; // the step or the moves last asked for, until they are on screen
  let latest = null;

  function settle() {
    const link = document.querySelector("[data-link]")?.dataset.link;
    if (link) history.replaceState(null, "", link);
  }
  document.addEventListener("htmx:after:settle", ({ target }) => {
    if (target.matches?.(".tree-view")) return;
    settle();
    target.querySelector?.("[data-focus]")?.focus();
  });
  settle();

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const { body, submitter } = ctx.request;
    if (!submitter) return;
    const { by, append } = submitter.dataset;
    if (by) body.set("step", Math.max(0, Number(wanted ?? submitter.closest("[data-step]").dataset.step) + Number(by)));
    if (append) body.set(submitter.name, (wanted ?? submitter.closest("[data-moves]").dataset.moves) + append);
    wanted = by || append ? body.get(submitter.name) : null;
    latest = ctx;
  });
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx === latest) latest = wanted = null;
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("button[aria-disabled]") && latest === null) event.preventDefault();
  }, true);

  // Putting things in order: each click gives the next free position, or takes one back.
  document.addEventListener("click", (event) => {
    const list = event.target.closest("[data-ordered]")?.querySelector("select");
    if (!list || event.target.closest("select") || list.matches(":disabled")) return;
    event.preventDefault();
    const taken = [...list.form.querySelectorAll("[data-ordered] select")].map((each) => each.value);
    list.value = list.value ? "" : [...list.options].find((option) => option.value && !taken.includes(option.value)).value;
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector(":popover-open")) return;
    if (event.target.matches("input:not([type=checkbox]), select, textarea, .scrolls")) return;
    const button = document.querySelector(`.keyed [data-key~="${CSS.escape(event.key)}"]`);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
})();
