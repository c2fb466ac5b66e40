// The user's own line, held by two handles.

import { arrowMove, button, element, follow, formatNumber } from "./dom.js";
import { bestLine, drawResiduals, equationOf, heightOf, meanSquaredError, readout, residualSwitch } from "./lines.js";

const HANDLE_PLACES = [0.15, 0.85];

export function dragLineTool(panel, tool, previous) {
  const data = JSON.stringify([tool.sums, tool.through_origin, tool.guess]);
  const fresh = { line: firstGuess(tool), residuals: tool.residuals, revealed: false };
  const state = previous?.data === data ? previous.state : fresh;
  const best = bestLine(tool.sums, tool.through_origin);
  const showMine = readout(panel.toolbar, "mse", "Your MSE", tool.colour);
  const showBest = readout(panel.toolbar, "best-mse", "Best", tool.line_colour);
  residualSwitch(panel, state, tool.x.length);
  const reveal = button(panel.toolbar, "reveal", "Reveal the best line", () => {
    state.revealed = !state.revealed;
    panel.chart.repaint();
  });
  const handles = [0, 1].map((index) => lineHandle(panel, tool, state, index));
  return {
    data,
    state,
    draw(pen) {
      drawResiduals(pen, tool, state.line, state.residuals, tool.colour);
      if (state.revealed) pen.use({ colour: tool.line_colour, width: 2.5 }).line(heightOf(best));
      pen.use({ colour: tool.colour, width: 3 }).line(heightOf(state.line));
      for (const handle of handles) handle.place();
      showMine(meanSquaredError(tool.sums, state.line), equationOf(state.line));
      showBest(meanSquaredError(tool.sums, best), state.revealed ? equationOf(best) : "");
      reveal.ariaPressed = state.revealed;
    },
    dispose: () => handles.forEach((handle) => handle.node.remove()),
  };
}

function firstGuess({ guess, sums, through_origin }) {
  if (guess) return { x: 0, y: through_origin ? 0 : guess[0], slope: guess[1] };
  if (through_origin) return { x: 0, y: 0, slope: bestLine(sums, true).slope / 2 };
  return { x: sums.mean_x, y: sums.mean_y, slope: 0 };
}

// Slides up and down, turning the line about the other handle, or about the origin.
function lineHandle(panel, tool, state, index) {
  const label = `${index ? "Right" : "Left"} end of your line`;
  const attributes = { role: "slider", tabindex: 0, "aria-label": label, "aria-orientation": "vertical" };
  const node = element("div", "live-handle", panel.stage, { ...attributes, "data-handle": index });
  node.style.setProperty("--key", tool.colour);
  const pointAt = (end) => {
    const { x } = panel.space;
    const across = x.value(x.low + HANDLE_PLACES[end] * (x.high - x.low));
    return [across, heightOf(state.line)(across)];
  };
  const pixels = () => panel.space.confine(panel.space.pixels(...pointAt(index)));
  const moveTo = (down) => {
    const [x, y] = panel.space.values(panel.space.confine([pixels()[0], down]));
    const [pivotX, pivotY] = tool.through_origin ? [0, 0] : pointAt(1 - index);
    if (x !== pivotX) state.line = { x: pivotX, y: pivotY, slope: (y - pivotY) / (x - pivotX) };
    panel.chart.repaint();
  };
  const grab = (event) => {
    const grip = pixels()[1] - panel.pointer(event)[1];
    follow(event, panel, ([, down]) => moveTo(down + grip));
  };
  const nudge = (event) => {
    const move = arrowMove(event);
    if (move) moveTo(pixels()[1] + move[1] - move[0]);
  };
  panel.on("pointerdown", grab, node);
  panel.on("keydown", nudge, node);
  return {
    node,
    place() {
      const [[across, down], [x, y]] = [pixels(), pointAt(index)];
      node.style.translate = `${across}px ${down}px`;
      Object.assign(node.dataset, { pixelX: across, pixelY: down, x, y });
      Object.assign(node, { ariaValueNow: y, ariaValueText: formatNumber(y) });
    },
  };
}
