// Draws each kind of layer in layers.py. `time` is the frame, with a fraction during playback.

import { clamp } from "./dom.js";

const itemAt = (items, index) => items[Math.min(Math.floor(index), items.length - 1)];
const inFrame = (array, time) => (typeof array[0] === "object" ? itemAt(array, time) : array);

function blend(numbers, time) {
  const [from, share] = [itemAt(numbers, time), time % 1];
  return share ? from + share * (itemAt(numbers, time + 1) - from) : from;
}

function pixelsOf(space, xs, ys) {
  return Array.from(ys, (y, i) => space.pixels(xs[i], y));
}

function drawCurve(pen, layer, time) {
  const [xs, ys] = [layer.x, layer.y].map((array) => {
    const now = inFrame(array, time);
    return typeof now[0] === "object" ? now : [now];
  });
  for (let curve = 0; curve < Math.max(xs.length, ys.length); curve++) {
    pen.trace(pixelsOf(pen.space, itemAt(xs, curve), itemAt(ys, curve)));
    if (layer.fill) {
      pen.context.closePath();
      pen.use({ ...layer, opacity: layer.fill }).context.fill();
    }
    if (layer.width) pen.use(layer).context.stroke();
  }
}

function drawLine(pen, layer, time) {
  const draw = (when) => pen.line((x) => blend(layer.intercept, when) + blend(layer.slope, when) * x);
  for (let age = Math.min(layer.echoes, Math.floor(time)); age > 0; age--) {
    pen.use({ ...layer, width: 1, opacity: 0.35 * layer.opacity * (1 - age / (layer.echoes + 1)) });
    draw(Math.floor(time) - age);
  }
  pen.use(layer);
  draw(time);
}

function drawTrail(pen, layer, time) {
  if (!layer.x.length) return;
  const head = clamp(layer.reached ? blend(layer.reached, time) : time, 0, layer.x.length - 1);
  const pixelsAt = (i) => pen.space.pixels(layer.x[i], layer.y[i], layer.z?.[i]);
  const passed = Array.from({ length: Math.floor(head) + 1 }, (_, i) => pixelsAt(i));
  const next = pixelsAt(Math.ceil(head));
  const tip = passed.at(-1).map((pixel, axis) => blend([pixel, next[axis]], head % 1));
  pen.use(layer).stroke([...passed, tip]);
  if (layer.dots) for (const point of passed) pen.circle(point, layer.width + 0.4);
  // Heads go over every trail. One that has left the panel waits at its edge, as a ring.
  return () => {
    const shown = pen.space.confine(tip);
    if (Math.hypot(shown[0] - tip[0], shown[1] - tip[1]) < 1) pen.bead(tip, 4.5, layer.colour);
    else pen.use({ colour: layer.colour, width: 2 }).circle(shown, 4, true);
  };
}

function drawPoints(pen, layer, time) {
  pen.use({ ...layer, width: 2 });
  for (const point of pixelsOf(pen.space, inFrame(layer.x, time), inFrame(layer.y, time))) {
    pen.circle(point, layer.size / 2, layer.ring);
  }
}

function drawRule(pen, layer, time) {
  const { x, y } = pen.space;
  const across = x.pixel(itemAt(layer.x, time));
  pen.use({ ...layer, width: 1.5, opacity: 0.6 * layer.opacity });
  pen.stroke([y.low, y.high].map((down) => [across, down]));
}

function drawBars(pen, layer, time) {
  const { x, y } = pen.space;
  const [along, out] = layer.horizontal ? [y, x] : [x, y];
  const reach = (value) => clamp(out.pixel(value), out.low, out.high);
  const thickness = clamp(0.72 * Math.abs(along.pixel(1) - along.pixel(0)), 1, 36);
  itemAt(layer.sizes, time).forEach((size, bar) => {
    const [side, base] = [along.pixel(bar) - thickness / 2, reach(0)];
    const { context } = pen.use({ ...layer, colour: layer.colours[bar] ?? layer.colour });
    if (layer.horizontal) context.fillRect(base, side, reach(size) - base, thickness);
    else context.fillRect(side, base, thickness, reach(size) - base);
  });
}

const PAINTERS = {
  Curve: drawCurve,
  Line: drawLine,
  Trail: drawTrail,
  Points: drawPoints,
  Rule: drawRule,
  Bars: drawBars,
};

export function drawLayers(pen, layers, time) {
  let finishes;
  pen.clipped(() => (finishes = layers.map((layer) => PAINTERS[layer.kind](pen, layer, time))));
  for (const finish of finishes) finish?.();
}
