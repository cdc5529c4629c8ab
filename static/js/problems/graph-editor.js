// Picking and dragging in the editor's picture. The server makes every change to the graph.
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("setup");
  const DRAG_PIXELS = 6, NUDGE = 12, WAIT_MILLISECONDS = 600;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const edit = (action) => form.dispatchEvent(new CustomEvent("setup:edit", { detail: action }));
  const inPicture = (svg, event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  let held = null;
  let dragged = false;
  let wantsValue = false; // the value field takes the focus when the answer comes
  let cameFrom = ""; // the id to go back to from there
  let timer = 0;

  function pick(value, source) {
    byId("pick").value = value;
    wantsValue = true;
    cameFrom = source?.id ?? "";
    edit("pick");
  }

  // From wherever the edits before it have left the node.
  function move({ dataset: { pick, at } }, across, down) {
    const values = () => {
      const [x, y] = (form.querySelector(`[data-pick="${CSS.escape(pick)}"]`)?.dataset.at ?? at).split(" ").map(Number);
      return { moved: `${Math.round(x + across)} ${Math.round(y + down)} ${pick.slice(1)}` };
    };
    edit({ action: "move", values });
  }

  function pickOnMap(event) {
    const { x, y } = inPicture(byId("atlas"), event);
    const distances = [...byId("all-nodes").getAttribute("d").matchAll(/M(\d+) (\d+)/g)].map((dot) => Math.hypot(dot[1] - x, dot[2] - y));
    pick(byId("pick").querySelector("optgroup").children[distances.indexOf(Math.min(...distances))].value);
  }

  form.addEventListener("click", (event) => {
    const target = event.target.closest("[data-pick]");
    if (event.target.id === "add-edge") wantsValue = true;
    else if (dragged || !event.target.closest("#canvas svg")) return;
    else if (event.target.closest("#atlas")) pickOnMap(event);
    else pick(target?.dataset.pick ?? "", target);
  });

  form.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.isComposing) return;
    if (target.dataset.pick && (key === "Enter" || key === " ")) pick(target.dataset.pick, target);
    else if (target.dataset.at && key in ARROWS) move(target, ...ARROWS[key].map((way) => way * NUDGE));
    else if (target.name === "head" && key === "Enter") byId("add-edge").click();
    else if (target.name === "value" && key === "Enter") {
      (byId(cameFrom) ?? byId("pick")).focus({ preventScroll: true });
      edit("apply");
    } else return;
    event.preventDefault();
  });

  form.addEventListener("pointerdown", (event) => {
    const vertex = event.target.closest("[data-at]");
    dragged = false;
    held = vertex && { vertex, from: inPicture(byId("figure"), event), x: event.clientX, y: event.clientY };
  });
  // A finger on a node drags it; anywhere else it scrolls the page.
  form.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
  addEventListener("pointermove", (event) => {
    if (!held) return;
    dragged ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > DRAG_PIXELS;
    const { x, y } = inPicture(byId("figure"), event);
    held.by = [x - held.from.x, y - held.from.y];
    if (dragged) held.vertex.style.translate = `${held.by[0]}px ${held.by[1]}px`;
  });
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () => {
      if (held && dragged && name === "pointerup") move(held.vertex, ...held.by);
      else if (held) held.vertex.style.translate = "";
      held = null;
    });
  }

  function awaitLayout() {
    clearTimeout(timer);
    if (byId("laying-out")) timer = setTimeout(() => edit("preview"), WAIT_MILLISECONDS);
  }

  form.addEventListener("htmx:after:swap", () => {
    for (const vertex of form.querySelectorAll("[data-at]")) if (vertex !== held?.vertex) vertex.style.translate = "";
    if (wantsValue && form.elements.pick?.value === form.elements.picked?.value) {
      wantsValue = false;
      form.elements.value?.focus();
      form.elements.value?.select();
    }
    awaitLayout();
  });
  awaitLayout();
})();
