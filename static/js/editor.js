// The setup form's live preview. The server carries out every edit; this only says which one.
(() => {
  const form = document.getElementById("setup");
  const editing = document.getElementById("editing");
  const TYPING_PAUSE = 250, DRAG_PIXELS = 6;
  let action = "preview";
  let timer = 0;
  let held = null;
  let inputs = 0; // counts the reader's changes, to tell a preview that is out of date

  // If a posted form made this page, reloading or coming back to it should not ask to post it again.
  history.replaceState(null, "", location.href);

  function edit(name = "preview") {
    clearTimeout(timer);
    action = name;
    editing.dispatchEvent(new Event("edited"));
  }

  // How a problem's own script asks for an edit.
  form.addEventListener("setup:edit", ({ detail }) => {
    inputs += 1;
    edit(detail);
  });

  editing.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const { body } = ctx.request;
    const swaps = ["pick-start", "pick-goal"].some((name) => body.getAll(name).length === 2);
    body.set("edit", action);
    if (action === "preview" && !swaps && !body.get("file")?.name) ctx.previewOf = inputs;
    if (swaps) {
      for (const box of form.querySelectorAll(".arranger :checked")) box.checked = false;
    }
    for (const file of form.querySelectorAll("[type=file]")) file.value = "";
  });
  // A late preview would undo what has been typed since.
  editing.addEventListener("htmx:after:request", (event) => {
    if (event.detail.ctx.previewOf < inputs) event.preventDefault();
  });
  editing.addEventListener("htmx:after:swap", () => document.getElementById("refusal")?.remove());

  form.addEventListener("submit", (event) => {
    if (event.submitter?.name !== "edit" || event.submitter.hasAttribute("formaction")) return clearTimeout(timer);
    event.preventDefault();
    event.submitter.focus(); // the morph leaves a focused text field alone
    edit(event.submitter.value);
  });

  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    inputs += 1;
    if (target.closest(".arranger")) {
      if (target.closest(".arranger").querySelectorAll(":checked").length === 2) edit();
    } else if (target.matches("select, [type=file]")) edit(target.dataset.edit);
    else timer = setTimeout(edit, TYPING_PAUSE);
  });

  form.addEventListener("keydown", (event) => {
    const arranger = event.target.closest(".arranger");
    if (!arranger) return;
    const columns = Number(arranger.dataset.columns);
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (stride) arranger.querySelector(`[value="${Number(event.target.value) + stride}"]`)?.focus();
    else if (event.key === "Enter") event.target.click();
    else return;
    event.preventDefault();
  });

  form.addEventListener("pointerdown", (event) => {
    const cell = event.target.closest(".arranger label");
    if (cell) held = { cell, x: event.clientX, y: event.clientY };
  });
  addEventListener("pointermove", (event) => {
    if (!held) return;
    const [across, down] = [event.clientX - held.x, event.clientY - held.y];
    if (Math.hypot(across, down) > DRAG_PIXELS) held.cell.classList.add("held");
    if (held.cell.matches(".held")) held.cell.style.translate = `${across}px ${down}px`;
  });
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, (event) => {
      const cell = held?.cell;
      held = null;
      if (!cell?.matches(".held")) return;
      const other = document.elementFromPoint(event.clientX, event.clientY)?.closest(".arranger label");
      cell.classList.remove("held");
      cell.style.translate = "";
      if (name !== "pointerup" || other?.closest(".arranger") !== cell.closest(".arranger")) return;
      for (const box of cell.closest(".arranger").querySelectorAll("input")) box.checked = [cell, other].includes(box.parentNode);
      other.control.focus();
      edit();
    });
  }
})();
