
// Starts the page, switches its theme, and keeps its charts and tables fitted to both theme and window.

const LONG_WORD = /\S{22,}/g;
const JOINT = /(?<=[,./_])(?=\p{L})|(?<=[\p{L}\d][-/_])(?=\d)|(?=[$(])/gu;

// Lets a long name or list of options wrap between its parts, so that it need not break inside one.
function addJoints(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    texts.push(walker.currentNode);
  }
  for (const text of texts) {
    const joints = Array.from(text.data.matchAll(LONG_WORD))
      .flatMap(word => Array.from(word[0].matchAll(JOINT), joint => word.index + joint.index));
    joints.reverse().forEach(at => text.splitText(at).before(document.createElement("wbr")));
  }
}

// Unlike navigator.clipboard, execCommand also works on a page that is served over plain HTTP.
function setUpCopyButton(box) {
  const button = box.querySelector("button");
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(box.querySelector("pre"));
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  });
  button.addEventListener("blur", () => button.textContent = "Copy");
}

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const themeButton = document.getElementById("theme");
const isDark = () => root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;

root.classList.add("scripted");
const tables = setUpTables();
const charts = setUpCharts();
document.querySelectorAll(".copy").forEach(setUpCopyButton);
addJoints(document.querySelector("main"));
let fittedWidth;

function refresh() {
  themeButton.textContent = isDark() ? "Light" : "Dark";
  fittedWidth = root.clientWidth;
  tables.forEach(fitTable);
  charts.forEach(chart => chart.draw());
}

themeButton.addEventListener("click", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  refresh();
});
systemIsDark.addEventListener("change", refresh);
// No script runs once the browser has laid the page out for paper, so the page takes the paper's width first.
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    root.classList.toggle("printing", type === "beforeprint");
    refresh();
    // uPlot would paint in a microtask, and Firefox copies the page before that.
    charts.forEach(chart => chart.plot.batch(() => {}));
  });
}
refresh();
new ResizeObserver(() => root.clientWidth !== fittedWidth && requestAnimationFrame(refresh)).observe(root);
