// Pan and zoom of the tree. It fits the drawing unless that would be illegible, and always keeps
// the current node's family in view, moving no further than it must.
(() => {
  const byId = (id) => document.getElementById(id);
  const [lab, viewport, camera] = ["lab", "viewport", "camera"].map(byId);
  const CAPTION_PIXELS = 12, DRAG_PIXELS = 5;
  const touchAction = matchMedia("(max-width: 1000px)").matches ? "pan-y" : "none";
  const panzoom = Panzoom(camera, { canvas: true, minScale: 0.4, maxScale: 40, cursor: "grab", touchAction, excludeClass: "unmoved" });

  let size = null;
  let legible = 0; // the least scale at which the cards can be read
  let manual = false; // the reader has chosen the zoom
  let pressedAt = null;

  function follow() {
    if (!size) return;
    const drawing = byId("drawing");
    const frame = drawing.getAttribute("viewBox").split(" ").map(Number);
    const family = drawing.dataset.family.split(" ").map(Number);
    const fit = Math.min(size[0] / frame[2], size[1] / frame[3]);
    const scale = manual ? panzoom.getScale() : Math.max(1, legible / fit);
    const before = panzoom.getPan();
    const [x, y] = [before.x, before.y].map((pan, axis) => {
      const [low, high] = [family[axis], family[axis + 2]].map((at) => (at - frame[axis] - frame[axis + 2] / 2) * fit);
      const half = size[axis] / scale / 2;
      if (high - low > 2 * half) return -(low + high) / 2;
      const spare = Math.max(0, (frame[axis + 2] * fit) / 2 - half);
      const kept = manual ? pan : Math.min(spare, Math.max(-spare, pan));
      return Math.min(half - high, Math.max(-half - low, kept));
    });
    if (scale !== panzoom.getScale()) panzoom.zoom(scale, { animate: false });
    if (x !== before.x || y !== before.y) panzoom.pan(x, y, { animate: false });
  }

  new ResizeObserver(([{ contentRect }]) => {
    size = [contentRect.width, contentRect.height];
    legible = parseFloat(getComputedStyle(viewport).getPropertyValue("--least-caption")) / CAPTION_PIXELS || 0;
    setTimeout(follow); // after Panzoom's own start
  }).observe(viewport);
  lab.addEventListener("htmx:after:settle", ({ target }) => target === lab && follow());

  viewport.addEventListener("wheel", (event) => {
    if (touchAction !== "none" && !event.ctrlKey) return; // the page scrolls
    manual = true;
    panzoom.zoomWithWheel(event);
  }, { passive: false });
  viewport.addEventListener("pointerdown", (event) => {
    pressedAt = [event.clientX, event.clientY];
    manual ||= !event.isPrimary;
  }, true);

  // The click that ends a drag selects nothing.
  viewport.addEventListener("click", (event) => {
    if (event.detail && pressedAt && Math.hypot(event.clientX - pressedAt[0], event.clientY - pressedAt[1]) > DRAG_PIXELS) {
      event.stopPropagation();
    }
  }, true);

  function goToSpot(overview, event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(overview.getScreenCTM().inverse());
    const clamp = (value) => Math.min(1, Math.max(0, value));
    const halves = overview.dataset.halves.split(" ");
    const down = clamp(point.y / 100);
    const along = clamp(0.5 + (point.x - 50) / (2 * halves[Math.round(down * (halves.length - 1))]));
    const spot = `${Math.round(down * overview.dataset.deepest)}.${Math.round(along * 1000)}`;
    lab.dispatchEvent(new CustomEvent("lab:go", { detail: `spot=${spot}` }));
  }

  lab.addEventListener("click", (event) => {
    const { id } = event.target;
    if (id === "zoom-in" || id === "zoom-out") {
      manual = true;
      panzoom[id === "zoom-in" ? "zoomIn" : "zoomOut"]({ animate: false });
      follow();
    } else if (id === "fit") {
      manual = false;
      panzoom.reset({ animate: false });
    } else if (event.target.closest("#overview svg")) {
      goToSpot(event.target.closest("svg"), event);
    }
  });
})();
