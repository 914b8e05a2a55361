
// Sorts tables, switches the theme, and keeps the charts fitted to both theme and window.
(() => {
  "use strict";

  const names = new Intl.Collator("en", { numeric: true });

  function sortBy(heading) {
    const body = heading.closest("table").tBodies[0];
    const numeric = heading.classList.contains("number");
    // The greatest figure is the interesting one, so figures first sort downwards.
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
    const key = row => numeric ? Number(row.cells[heading.cellIndex].dataset.number ?? -Infinity) : row.cells[heading.cellIndex].textContent;
    const compare = numeric ? (a, b) => (a > b) - (a < b) : names.compare;
    body.append(...Array.from(body.rows).sort((a, b) => compare(key(a), key(b)) * (descending ? -1 : 1)));
    for (const other of heading.parentElement.cells) {
      other.ariaSort = null;
    }
    heading.ariaSort = descending ? "descending" : "ascending";
  }

  document.querySelectorAll(".grid th").forEach(heading => heading.addEventListener("click", () => sortBy(heading)));

  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const toggle = document.getElementById("theme");
  const isDark = () => root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
  let drawnWidth;

  function refresh() {
    toggle.textContent = isDark() ? "Light" : "Dark";
    drawnWidth = root.clientWidth;
    drawCharts();
  }

  toggle.hidden = false;
  toggle.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    refresh();
  });
  systemIsDark.addEventListener("change", refresh);
  refresh();
  // Also catches the scroll bar that the charts themselves bring on.
  new ResizeObserver(() => root.clientWidth !== drawnWidth && requestAnimationFrame(refresh)).observe(root);
})();
