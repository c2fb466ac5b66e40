// A whole scene: panels and a player, painted together at most once per screen refresh.
//
// For tests and benchmarks the root carries data-ready, data-frame, data-playing, data-paints (a
// count) and data-painted (the last paint's performance.now()).

import { element } from "./dom.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { readTheme } from "./theme.js";

export class Chart {
  panels = [];
  paints = 0;
  drawing = Promise.resolve();
  // Takes (name, value) to Python, where there is one.
  send = () => {};

  constructor(parent, Plotly) {
    this.Plotly = Plotly;
    this.root = element("div", "live-chart", parent, { role: "group", "data-ready": false });
    this.grid = element("div", "live-grid", this.root);
    this.player = new Player(this, this.root);
    this.theme = readTheme(this.root);
    this.sizes = new ResizeObserver(() => this.drawFigures((panel) => panel.resized));
    // A click elsewhere may act on the frame shown, so Python has to hear of it first.
    this.pauseOnLeaving = ({ target }) => {
      if (this.player.playing && this.player.frames.report && !this.root.contains(target)) this.player.toggle();
    };
    for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, this.pauseOnLeaving, true);
  }

  show(scene) {
    this.root.ariaLabel = scene.label;
    this.root.dataset.ready = false;
    this.root.style.setProperty("--height", `${scene.height}px`);
    this.arrange(scene.panels);
    this.player.load(scene.frames);
    this.player.paint();
    scene.panels.forEach((description, i) => this.panels[i].describe(description));
    this.drawFigures(() => true);
  }

  // Panels live on from scene to scene, and with them the focus and the 3D camera.
  arrange(descriptions) {
    const shape = JSON.stringify(descriptions.map(({ stacked, width }) => [stacked, width]));
    if (shape === this.shape) return;
    this.shape = shape;
    for (const panel of this.panels.splice(descriptions.length)) panel.dispose();
    this.grid.replaceChildren();
    descriptions.forEach(({ stacked, width }, i) => {
      if (!stacked || !i) element("div", "live-column", this.grid).style.setProperty("--width", 100 * width);
      this.panels[i] ??= new Panel(this, i);
      this.grid.lastChild.append(this.panels[i].root);
      this.sizes.observe(this.panels[i].stage);
    });
  }

  // Plotly draws in its own time, so requests queue.
  drawFigures(needsIt) {
    const draw = async () => {
      await Promise.all(this.panels.filter(needsIt).map((panel) => panel.drawFigure()));
      if (this.drawing !== queued) return;
      this.paint();
      this.root.dataset.ready = true;
      if (this.player.playing) this.repaint();
    };
    const queued = this.drawing.then(draw).catch(reportError);
    this.drawing = queued;
  }

  restyle() {
    const theme = readTheme(this.root);
    if (JSON.stringify(theme) === JSON.stringify(this.theme)) return;
    this.theme = theme;
    this.drawFigures(() => true);
  }

  // Between hold() and release() the user has hold of something, and whenFree() waits.
  hold() {
    this.held = true;
  }

  release() {
    const { postponed } = this;
    this.held = this.postponed = null;
    postponed?.();
  }

  whenFree(action) {
    if (this.held) this.postponed = action;
    else action();
  }

  repaint() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (this.root.dataset.ready !== "true") return;
      this.player.advance(now);
      this.paint();
      if (this.player.playing) this.repaint();
    });
  }

  paint() {
    const { frame, playing } = this.player;
    for (const panel of this.panels) panel.paint();
    this.player.paint();
    Object.assign(this.root.dataset, { frame, playing, paints: ++this.paints, painted: performance.now() });
  }

  dispose() {
    for (const type of ["pointerdown", "focusin"]) document.removeEventListener(type, this.pauseOnLeaving, true);
    this.player.playing = false;
    this.sizes.disconnect();
    for (const panel of this.panels.splice(0)) panel.dispose();
    this.root.remove();
  }
}
