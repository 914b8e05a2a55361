
// What the mouse, a finger and the keyboard do to a chart. uPlot's own cursor knows only the mouse, so it is off.

const LEAST_DRAG_PX = 12;
const REACH_PX = { mouse: 5, pen: 8, touch: 14 };

function listenToPointer(chart) {
  const { host, viewport } = chart;
  const pixelOf = event => clamp(event.clientX - host.getBoundingClientRect().left - Y_AXIS_PX, 0, chart.widthPx);
  let dragFrom = null;
  let pressedAtY;

  function follow(event) {
    const pixel = pixelOf(event);
    viewport.pointAt(chart.stopNear(pixel, REACH_PX[event.pointerType] ?? REACH_PX.mouse));
    if (dragFrom !== null) {
      Object.assign(chart.selection.style, { left: `${Math.min(dragFrom, pixel)}px`, width: `${Math.abs(pixel - dragFrom)}px` });
    }
  }

  function endDrag() {
    dragFrom = null;
    chart.selection.style.width = 0;
  }

  const on = (type, listener) => host.addEventListener(type, event => event.isPrimary && listener(event));
  on("pointerdown", event => {
    host.classList.toggle("touched", event.pointerType !== "mouse");
    if (event.target.closest(".callout")) {
      viewport.pointAt(null);
    } else if (event.button === 0) {
      dragFrom = pixelOf(event);
      pressedAtY = event.clientY;
      host.setPointerCapture(event.pointerId);
      follow(event);
    }
  });
  on("pointermove", event => (event.pointerType === "mouse" || dragFrom !== null) && follow(event));
  on("pointerup", event => {
    const [from, to] = [dragFrom, pixelOf(event)];
    endDrag();
    // A finger that went mostly up or down meant to scroll.
    const verticalPx = event.pointerType === "mouse" ? 0 : Math.abs(event.clientY - pressedAtY);
    if (from !== null && Math.abs(to - from) >= Math.max(LEAST_DRAG_PX, verticalPx)) {
      viewport.zoomTo(chart.valueAt((from + to) / 2), Math.abs(chart.valueAt(to) - chart.valueAt(from)));
      viewport.pointAt(chart.highestOf(chart.stopsInView));
    }
  });
  // The browser takes over a finger that scrolls the page.
  on("pointercancel", endDrag);
  // A finger leaves as soon as it is lifted, and that is when its owner reads the readout.
  on("pointerleave", event => event.pointerType === "mouse" && viewport.pointAt(null));
  document.addEventListener("pointerup", event => event.target.closest(".plot, button") || viewport.pointAt(null));
  host.addEventListener("dblclick", () => viewport.reset());
  chart.resetButton.addEventListener("click", () => {
    viewport.reset();
    host.focus({ preventScroll: true });
  });
}

function listenToKeys(chart) {
  const { host, viewport } = chart;
  const pointAtPeak = () => viewport.pointAt(chart.highestOf(chart.stopsInView));
  const move = direction => viewport.stop === null ? pointAtPeak() : viewport.pointAt(chart.stopAfter(viewport.stop, direction));
  const showReadout = () => chart.figure.scrollIntoView({ block: "nearest" });
  const keys = new Map([
    ["ArrowLeft", () => move(-1)],
    ["ArrowRight", () => move(1)],
    ["Home", () => viewport.pointAt(0)],
    ["End", () => viewport.pointAt(chart.x.stops.length - 1)],
    ["+", () => viewport.zoomBy(2)],
    ["=", () => viewport.zoomBy(2)],
    ["-", () => viewport.zoomBy(0.5)],
    ["0", () => viewport.reset()],
    ["Escape", () => viewport.reset()],
  ]);
  host.addEventListener("keydown", event => {
    // With a modifier, these keys zoom the page or leave it.
    if (keys.has(event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
      event.preventDefault();
      keys.get(event.key)();
      showReadout();
    }
  });
  // Charts of one time line change together, and a screen reader should read only the one in use.
  host.addEventListener("focus", () => {
    chart.readout.ariaLive = "polite";
    if (host.matches(":focus-visible")) {
      viewport.pointAt(viewport.stop ?? chart.highestOf(chart.stopsInView));
      // The browser scrolls the plot alone into view, and does so after this event.
      requestAnimationFrame(showReadout);
    }
  });
  host.addEventListener("blur", () => chart.readout.ariaLive = "off");
}
