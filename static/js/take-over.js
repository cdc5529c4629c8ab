// The secret comes after the #, which no server logs, and leaves the address bar at once.
(() => {
  function take() {
    if (location.hash) document.getElementById("key").value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname + location.search);
  }
  addEventListener("hashchange", take);
  take();
})();
