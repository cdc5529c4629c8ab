// The graph on the search page: enlarging it, clicks on a large one's map, and waiting for its layout.
(() => {
  const byId = (id) => document.getElementById(id);
  const lab = byId("lab");
  const WAIT_MILLISECONDS = 400, REACH = 40;
  const go = (change) => lab.dispatchEvent(new CustomEvent("lab:go", { detail: change }));
  let asking = false;
  let timer = 0;

  function nodeNear(atlas, event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(atlas.getScreenCTM().inverse());
    let best = { distance: REACH };
    for (const dots of atlas.querySelectorAll("[data-nodes]")) {
      const nodes = dots.dataset.nodes.split(" ");
      [...dots.getAttribute("d").matchAll(/M(\d+) (\d+)/g)].forEach((dot, index) => {
        const distance = Math.hypot(dot[1] - x, dot[2] - y);
        if (distance < best.distance) best = { distance, node: nodes[index] };
      });
    }
    return best.node;
  }

  lab.addEventListener("click", (event) => {
    if (event.target.closest("#enlarge")) lab.classList.toggle("enlarged");
    const node = event.target.closest("#atlas") && nodeNear(byId("atlas"), event);
    if (node) go(`node=${node}`);
  });

  // Asks for the same place again, but never across a press, Play or a long search: those bring the map too.
  function awaitLayout() {
    clearTimeout(timer);
    if (!byId("laying-out")) return;
    timer = setTimeout(() => {
      const playing = lab.matches(".replaying") || byId("play").textContent === byId("play").dataset.pause;
      if (asking || playing || byId("progress") || document.hidden) awaitLayout();
      else go("");
    }, WAIT_MILLISECONDS);
  }
  lab.addEventListener("htmx:before:request", () => (asking = true));
  lab.addEventListener("htmx:finally:request", () => {
    asking = false;
    awaitLayout();
  });
  awaitLayout();
})();
