// The tools that only point: at a frame, or at a place.

import { arrowMove, follow, formatNumber, textElement } from "./dom.js";

export function scrubTool(panel, { x }) {
  const { player } = panel.chart;
  const seek = ([across]) => {
    const distances = Array.from(x, (value) => Math.abs(panel.space.x.pixel(value) - across));
    player.seek(distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), 0));
  };
  panel.on("pointerdown", (event) => {
    if (event.button) return;
    seek(panel.pointer(event));
    follow(event, panel, seek, () => player.report());
  });
  return {};
}

export function pickTool(panel, { at, hint }) {
  let cursor = null; // The keyboard's, in pixels.
  const note = textElement("span", "live-hint", panel.heading, hint, { "aria-live": "polite" });
  panel.stage.setAttribute("aria-description", `${hint}, or use the arrow keys and Enter.`);
  const show = (pixels) => {
    cursor = pixels;
    note.textContent = cursor ? `Enter: ${panel.space.values(cursor).map(formatNumber).join(", ")}` : hint;
    panel.chart.repaint();
  };
  const choose = (pixels) => {
    at = panel.space.values(pixels);
    panel.chart.send("picked", at);
    show(null);
  };
  const home = () => panel.space.confine(at ? panel.space.pixels(...at) : [0, 0]);

  // Plotly makes up clicks of its own, so a click is read from the pointer itself.
  panel.on("pointerdown", (event) => {
    let place = panel.pointer(event);
    if (event.button || !panel.space.contains(place)) return;
    follow(event, panel, (next) => (place = next), (completed) => completed && choose(panel.space.confine(place)));
  });
  panel.on("keydown", (event) => {
    const move = arrowMove(event);
    if (move) show(panel.space.confine((cursor ?? home()).map((pixel, i) => pixel + move[i])));
    else if (event.key === "Enter" && cursor) choose(cursor);
  });
  panel.on("blur", () => show(null));

  return {
    draw(pen) {
      pen.use({ width: 1.5, opacity: 0.85 });
      if (at) pen.circle(pen.space.pixels(...at), 7, true);
      if (!cursor) return;
      const [x, y] = cursor;
      pen.stroke([[x - 10, y], [x + 10, y], [NaN, NaN], [x, y - 10], [x, y + 10]]);
    },
  };
}
