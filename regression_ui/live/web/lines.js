// What the line tools share. A line is {x, y, slope}: anchored near the data, it keeps its
// digits when x is a timestamp. `sums` is LineSums in tools.py.

import { button, element, formatNumber, textElement } from "./dom.js";

// More would merge into one blot, and slow the drag.
const MOST_SQUARES = 300;

export const heightOf = (line) => (x) => line.y + line.slope * (x - line.x);

export function bestLine({ count, mean_x, mean_y, xx, xy }, throughOrigin) {
  if (!throughOrigin) return { x: mean_x, y: mean_y, slope: xx ? xy / xx : 0 };
  return { x: 0, y: 0, slope: (xy + count * mean_x * mean_y) / (xx + count * mean_x ** 2) || 0 };
}

export function meanSquaredError(sums, line) {
  const tilt = line.slope - bestLine(sums).slope;
  const lift = heightOf(line)(sums.mean_x) - sums.mean_y;
  return (sums.least_squares + sums.xx * tilt ** 2) / sums.count + lift ** 2;
}

// The sums with one point more (weight 1) or one fewer (weight -1), by Welford's update.
export function withPoint(sums, [x, y], weight) {
  const explained = ({ xx, xy }) => (xx ? xy * (xy / xx) : 0);
  const count = sums.count + weight;
  if (!count) return { count, mean_x: 0, mean_y: 0, xx: 0, xy: 0, least_squares: 0 };
  const [dx, dy, share] = [x - sums.mean_x, y - sums.mean_y, (weight * sums.count) / count];
  const xx = sums.xx + share * dx * dx;
  const spread = xx > 1e-12 * sums.xx ? { xx, xy: sums.xy + share * dx * dy } : { xx: 0, xy: 0 };
  const yy = sums.least_squares + explained(sums) + share * dy * dy;
  return {
    count,
    mean_x: sums.mean_x + (weight * dx) / count,
    mean_y: sums.mean_y + (weight * dy) / count,
    ...spread,
    least_squares: Math.max(0, yy - explained(spread)),
  };
}

export function equationOf(line) {
  const sign = line.slope < 0 ? "−" : "+";
  return `y = ${formatNumber(heightOf(line)(0))} ${sign} ${formatNumber(Math.abs(line.slope))} x`;
}

// The more there are, the fainter each is.
export function drawResiduals(pen, points, line, style, colour) {
  const { context, space } = pen;
  const room = Math.min(30 / points.x.length, 1);
  const each = (opacity, stride, draw) => {
    pen.use({ colour, opacity });
    for (let i = 0; i < points.x.length; i += stride) {
      const [x, y] = space.pixels(points.x[i], points.y[i]);
      draw(x, y, space.y.pixel(heightOf(line)(points.x[i])) - y);
    }
  };
  if (style === "sticks") each(0.8 * room ** 0.4, 1, (x, y, drop) => context.fillRect(x - 0.75, y, 1.5, drop));
  if (style !== "squares") return;
  const stride = Math.ceil(points.x.length / MOST_SQUARES);
  const away = line.slope > 0 ? -1 : 1; // Squares open away from the line.
  each(0.16 * (room * stride) ** 0.8, stride, (x, y, drop) => context.fillRect(x, y, away * drop, drop));
  each(0.6 * (room * stride) ** 0.5, stride, (x, y, drop) => context.strokeRect(x, y, away * drop, drop));
}

// A labelled number. Returns the function that sets it.
export function readout(parent, name, label, colour) {
  const box = textElement("span", "live-key live-readout", parent, label);
  box.style.setProperty("--key", colour);
  const number = element("b", "", box, { "data-readout": name });
  const detail = element("small", "", box);
  return (value, text = "") => {
    number.textContent = formatNumber(value);
    number.dataset.value = value;
    detail.textContent = text;
  };
}

// Buttons that set `state.residuals`.
export function residualSwitch(panel, state, count) {
  const group = element("span", "live-switch", panel.toolbar, { role: "group", "aria-label": "Residuals" });
  const choose = (style) => {
    state.residuals = style;
    for (const option of group.children) option.ariaPressed = option.dataset.action === style;
    panel.chart.repaint();
  };
  for (const [style, label] of Object.entries({ squares: "Squares", sticks: "Sticks", none: "None" })) {
    button(group, style, label, () => choose(style));
  }
  if (count > MOST_SQUARES) group.firstChild.textContent = "Squares (a sample)";
  choose(state.residuals);
}

export function showResidualsTool(panel, tool, previous) {
  const state = previous?.state ?? { residuals: tool.residuals };
  const best = bestLine(tool.sums, tool.through_origin);
  readout(panel.toolbar, "best-mse", "Training MSE", tool.line_colour)(meanSquaredError(tool.sums, best));
  residualSwitch(panel, state, tool.x.length);
  return { state, draw: (pen) => drawResiduals(pen, tool, best, state.residuals, tool.line_colour) };
}
