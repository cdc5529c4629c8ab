// The map on the search page: a click asks the server for that cell's node.
(() => {
  const lab = document.getElementById("lab");

  lab.addEventListener("click", (event) => {
    const sheet = event.target.closest("[data-cells]");
    if (!sheet) return;
    const [left, top, width, height] = sheet.dataset.cells.split(" ").map(Number);
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet.getScreenCTM().inverse());
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    if (x < left || y < top || x >= left + width || y >= top + height) return;
    lab.dispatchEvent(new CustomEvent("lab:go", { detail: `find=${x},${y}` }));
  });
})();
