// Points that the user adds, drags and deletes.
//
// An edit shows at once, but Python gets one at a time: the next waits for the scene that confirms
// the last. It names its point by place, since that scene may list the points in another order.

import { arrowMove, button, follow, textElement } from "./dom.js";
import {
  bestLine,
  drawResiduals,
  equationOf,
  heightOf,
  meanSquaredError,
  readout,
  residualSwitch,
  withPoint,
} from "./lines.js";

const GRAB_PIXELS = { mouse: 11, pen: 14, touch: 24 };
const CONFIRM_MILLISECONDS = 5000;
const EDIT_KEYS = "Enter adds a point, N and P choose one, the arrow keys move it and Delete removes it.";

export function editPointsTool(panel, tool, previous) {
  return new PointEditor(panel, tool, previous);
}

class PointEditor {
  constructor(panel, tool, previous) {
    Object.assign(this, { panel, tool, residuals: previous?.residuals ?? tool.residuals });
    this.previous = previous?.previous ?? previous; // One that was never drawn has taken nothing over.
    this.reset();
    this.showError = readout(panel.toolbar, "mse", "MSE", tool.line_colour);
    residualSwitch(panel, this, tool.x.length);
    this.deleteButton = button(panel.toolbar, "delete", "Delete point", () => this.remove());
    textElement("span", "live-hint", panel.heading, "Click to add a point; drag to move one", { title: EDIT_KEYS });
    panel.stage.setAttribute("aria-description", EDIT_KEYS);
    panel.on("pointerdown", (event) => this.press(event));
    panel.on("pointermove", (event) => (panel.stage.dataset.grab = this.under(event) >= 0));
    panel.on("keydown", (event) => this.key(event));
    for (const type of ["keyup", "blur"]) panel.on(type, () => this.endNudge());
  }

  reset() {
    const { x, y, sums } = this.tool;
    Object.assign(this, { x: [...x], y: [...y], sums, chosen: -1, waiting: [], unconfirmed: null });
    this.panel.chart.repaint();
  }

  // Takes over what the editor of the scene before had not yet sent.
  resume() {
    const { previous, panel } = this;
    this.previous = null;
    if (!previous) return;
    const find = (point) => this.nearest(panel.space.pixels(...point), 2);
    for (const { from, to } of previous.waiting) {
      const index = from ? find(from) : this.x.length;
      if (index < 0) continue;
      const start = from && this.point(index);
      this.put(index, to);
      this.commit(index, start, to);
    }
    if (previous.chosen >= 0) this.chosen = find(previous.point(previous.chosen));
  }

  point(index) {
    return [this.x[index], this.y[index]];
  }

  pixels(index) {
    return this.panel.space.pixels(...this.point(index));
  }

  nearest([across, down], within) {
    const distances = this.x.map((_, i) => this.pixels(i)).map(([x, y]) => Math.hypot(x - across, y - down));
    const index = distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), 0);
    return distances[index] <= within ? index : -1;
  }

  under(event) {
    return this.nearest(this.panel.pointer(event), GRAB_PIXELS[event.pointerType] ?? GRAB_PIXELS.mouse);
  }

  // Sets the point at `index`, which may be one past the end. A null point deletes it.
  put(index, point) {
    if (index < this.x.length) this.sums = withPoint(this.sums, this.point(index), -1);
    if (point) this.sums = withPoint(this.sums, point, 1);
    [this.x, this.y].forEach((values, axis) => values.splice(index, 1, ...(point ? [point[axis]] : [])));
    this.chosen = point ? index : -1;
    this.panel.chart.repaint();
  }

  commit(index, from, to) {
    if (this.unconfirmed) return void this.waiting.push({ from, to });
    const [x, y] = to ?? from;
    this.panel.chart.send("edit", { action: !from ? "add" : to ? "move" : "delete", index, x, y });
    this.unconfirmed = setTimeout(() => this.reset(), CONFIRM_MILLISECONDS);
  }

  press(event) {
    const { panel } = this;
    const start = panel.pointer(event);
    const found = this.under(event);
    if (event.button || (found < 0 && !panel.space.contains(start))) return;
    const [index, from] = found < 0 ? [this.x.length, null] : [found, this.point(found)];
    let changed = !from;
    if (from) this.chosen = index;
    else this.put(index, panel.space.values(start));
    const grip = this.pixels(index).map((pixel, axis) => pixel - start[axis]);
    const drag = (place) => {
      changed ||= Math.hypot(place[0] - start[0], place[1] - start[1]) > 3;
      if (changed) this.put(index, panel.space.values(panel.space.confine(place.map((pixel, i) => pixel + grip[i]))));
    };
    follow(event, panel, drag, (completed) => {
      if (changed && completed) this.commit(index, from, this.point(index));
      else if (changed) this.put(index, from);
    });
    panel.chart.repaint();
  }

  key(event) {
    const move = arrowMove(event);
    if (move && this.chosen >= 0) return this.nudge(move);
    const turn = move ? 1 : { n: 1, p: -1 }[event.key.toLowerCase()];
    this.endNudge();
    if (turn) this.chooseNext(turn);
    else if (event.key === "Delete" || event.key === "Backspace") this.remove();
    else if (event.key === "Enter" && !event.repeat) this.addInMiddle();
  }

  chooseNext(turn) {
    const order = this.x.map((_, i) => i).sort((a, b) => this.x[a] - this.x[b]);
    this.chosen = order.at(this.chosen < 0 ? 0 : (order.indexOf(this.chosen) + turn) % order.length);
    this.panel.chart.repaint();
  }

  nudge(move) {
    const { space, chart } = this.panel;
    const point = this.point(this.chosen);
    if (!this.nudgedFrom) chart.hold();
    this.nudgedFrom ??= point;
    const moved = space.values(space.confine(this.pixels(this.chosen).map((pixel, i) => pixel + move[i])));
    this.put(this.chosen, point.map((value, axis) => (move[axis] ? moved[axis] : value)));
  }

  endNudge() {
    if (!this.nudgedFrom) return;
    this.commit(this.chosen, this.nudgedFrom, this.point(this.chosen));
    this.nudgedFrom = null;
    this.panel.chart.release();
  }

  addInMiddle() {
    const { space } = this.panel;
    const point = space.values([space.x, space.y].map(({ low, high }) => (low + high) / 2));
    this.put(this.x.length, point);
    this.commit(this.chosen, null, point);
  }

  get canRemove() {
    return this.chosen >= 0 && this.sums.count > this.tool.fewest;
  }

  remove() {
    if (!this.canRemove) return;
    this.commit(this.chosen, this.point(this.chosen), null);
    this.put(this.chosen, null);
  }

  draw(pen) {
    const { tool, sums } = this;
    const line = bestLine(sums, tool.through_origin);
    const places = this.x.map((_, i) => this.pixels(i));
    drawResiduals(pen, this, line, this.residuals, tool.line_colour);
    pen.use({ colour: tool.line_colour, width: 2.5 }).line(heightOf(line));
    for (const place of places) pen.bead(place, places.length > 100 ? 3 : 5.5, tool.colour);
    if (this.chosen >= 0) pen.use({ width: 1.5 }).circle(places[this.chosen], 10, true);
    this.showError(meanSquaredError(sums, line), equationOf(line));
    this.deleteButton.disabled = !this.canRemove;
    this.panel.stage.dataset.points = JSON.stringify(places.slice(0, 100));
  }

  dispose() {
    clearTimeout(this.unconfirmed);
  }
}
