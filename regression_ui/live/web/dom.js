// Small builders. Text always goes in as text, never as markup.

export function element(tag, className, parent, attributes = {}) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  parent?.append(node);
  return node;
}

export function textElement(tag, className, parent, text, attributes) {
  const node = element(tag, className, parent, attributes);
  node.textContent = text;
  return node;
}

export function button(parent, action, text, onClick, attributes = {}) {
  const node = textElement("button", "", parent, text, { type: "button", "data-action": action, ...attributes });
  node.addEventListener("click", onClick);
  return node;
}

export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

export function formatNumber(value) {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return "–";
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return value.toExponential(3);
  return value.toLocaleString("en-US", size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });
}

// The pixels that an arrow key moves something, or null for any other key.
export function arrowMove(event) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!way) return null;
  event.preventDefault();
  return way.map((unit) => unit * (event.shiftKey ? 20 : 3));
}

// Calls `move` with the pointer's place in the panel until it lifts, then `end(completed)`.
export function follow(event, panel, move, end = () => {}) {
  const target = event.currentTarget;
  const listening = new AbortController();
  const on = (type, listener) =>
    target.addEventListener(type, (next) => next.pointerId === event.pointerId && listener(next), {
      signal: listening.signal,
    });
  const finish = (next) => {
    listening.abort();
    end(next.type === "pointerup");
    panel.chart.release();
  };
  event.preventDefault();
  target.focus({ preventScroll: true, focusVisible: false });
  target.setPointerCapture(event.pointerId);
  panel.chart.hold();
  on("pointermove", (next) => move(panel.pointer(next)));
  on("pointerup", finish);
  on("lostpointercapture", finish);
}
