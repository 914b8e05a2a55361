
// Sorts the tables that Grid.java describes, and turns the rows of one that is too wide into cards.

const NAMES = new Intl.Collator("en", { numeric: true });
const SHORT_HEADING = 16;

function sortBy(figure, heading) {
  const body = figure.querySelector("tbody");
  const { first, ascending: upwards, descending: downwards } = heading.dataset;
  const direction = heading.ariaSort ? (heading.ariaSort === "ascending" ? "descending" : "ascending") : first;
  const numeric = heading.classList.contains("number");
  // Text sorts without its small print, and "over 99%" as 99%.
  const keyOf = cell => numeric ? Number(cell.dataset.number) : cell.querySelector("span").textContent.replace(/[<>]/g, "");
  const isMissing = ({ cell, key }) => Number.isNaN(key) || "missing" in cell.dataset;
  const compare = numeric ? (one, other) => (one > other) - (one < other) : NAMES.compare;
  const sign = direction === "ascending" ? 1 : -1;
  body.append(...Array.from(body.rows, row => row.cells[heading.cellIndex])
    .map(cell => ({ cell, key: keyOf(cell) }))
    .sort((one, other) => isMissing(one) - isMissing(other) || sign * compare(one.key, other.key))
    .map(({ cell }) => cell.parentElement));
  for (const other of heading.parentElement.cells) {
    other.ariaSort = other === heading ? direction : null;
  }
  figure.querySelector(".order").textContent = direction === "ascending" ? upwards : downwards;
}

// The style sheet shows a cell's heading only in a card, and its hint only on request.
function addCardText(cell, heading) {
  if (cell.cellIndex > 0) {
    cell.prepend(element(cell, "div", heading.length > SHORT_HEADING ? "heading long" : "heading", heading));
  }
  if (cell.title) {
    element(cell, "small", "hint", cell.title);
  }
}

function fitTable(figure) {
  const box = figure.querySelector(".scroll");
  figure.classList.remove("stacked");
  figure.classList.toggle("stacked", box.scrollWidth > box.clientWidth);
}

function setUpTables() {
  return Array.from(document.querySelectorAll("figure.table"), figure => {
    const headings = Array.from(figure.querySelectorAll("th"));
    figure.querySelectorAll("td").forEach(cell => addCardText(cell, headings[cell.cellIndex].textContent));
    figure.querySelectorAll("th[data-first]").forEach(heading => heading.addEventListener("click", () => {
      sortBy(figure, heading);
      fitTable(figure);
    }));
    figure.querySelectorAll("button[data-toggles]").forEach(button => button.addEventListener("click", () => {
      button.ariaPressed = figure.classList.toggle(button.dataset.toggles);
      fitTable(figure);
    }));
    return figure;
  });
}
