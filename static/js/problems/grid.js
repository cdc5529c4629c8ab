// The map on the search page: a click asks the server for that cell's node.
(() => {
  const lab = document.getElementById("lab");
  const RETRY_MILLISECONDS = 1000, RETRIES = 30;
  let retries = 0;

  lab.addEventListener("click", (event) => {
    const sheet = event.target.closest("[data-cells]");
    if (!sheet) return;
    const [left, top, width, height] = sheet.dataset.cells.split(" ").map(Number);
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet.getScreenCTM().inverse());
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    if (x < left || y < top || x >= left + width || y >= top + height) return;
    lab.dispatchEvent(new CustomEvent("lab:go", { detail: `find=${x},${y}` }));
  });

  // A server that has to rebuild the search first has no picture yet.
  lab.addEventListener("load", ({ target }) => target.id === "map-search" && (retries = 0), true);
  lab.addEventListener("error", ({ target }) => {
    if (target.id !== "map-search" || ++retries > RETRIES) return;
    setTimeout(() => target.setAttribute("href", target.getAttribute("href")), RETRY_MILLISECONDS);
  }, true);
})();
