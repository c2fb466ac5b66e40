// One Plotly figure, the canvas over it, and its tool.

import { element, textElement } from "./dom.js";
import { dragLineTool } from "./drag_line.js";
import { editPointsTool } from "./edit_points.js";
import { drawLayers } from "./layers.js";
import { showResidualsTool } from "./lines.js";
import { Pen } from "./pen.js";
import { pickTool, scrubTool } from "./pointing.js";
import { cameraOf, spaceOf, whenCameraMoves } from "./space.js";
import { plotlyTemplate } from "./theme.js";

// A tool is made from (panel, description, the tool before it if of the same kind). It may have
// draw(pen), which is clipped to the axes, resume(), called once the axes stand, and dispose().
const TOOLS = {
  Scrub: scrubTool,
  Pick: pickTool,
  ShowResiduals: showResidualsTool,
  DragLine: dragLineTool,
  EditPoints: editPointsTool,
};
const PLOTLY_CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, scrollZoom: false };

export class Panel {
  constructor(chart, index) {
    this.chart = chart;
    this.root = element("div", "live-panel", null, { "data-panel": index });
    this.heading = element("div", "live-heading", this.root);
    this.stage = element("div", "live-stage", this.root, { role: "group" });
    this.plot = element("div", "live-plot", this.stage);
    this.canvas = element("canvas", "live-overlay", this.stage, { "aria-hidden": true });
    this.toolbar = element("div", "live-toolbar", this.root);
  }

  describe(description) {
    this.description = description;
    this.space = null;
    this.stage.ariaLabel = description.title || "Chart";
    this.writeHeading(description);
    this.equip(description.tool);
  }

  writeHeading({ title, legend, layers }) {
    this.heading.replaceChildren();
    if (title) textElement("strong", "", this.heading, title);
    const named = layers.filter((layer) => layer.name).map((layer) => [layer.name, layer.colour]);
    for (const [name, colour] of new Map([...Object.entries(legend), ...named])) {
      textElement("span", "live-key", this.heading, name).style.setProperty("--key", colour);
    }
  }

  equip(tool) {
    const { stage } = this;
    const previous = stage.dataset.tool === tool?.kind ? this.tool : undefined;
    this.tool?.dispose?.();
    this.listening?.abort();
    this.listening = new AbortController();
    this.toolbar.replaceChildren();
    stage.dataset.tool = tool?.kind ?? "";
    stage.tabIndex = tool?.kind === "DragLine" ? -1 : 0;
    stage.removeAttribute("aria-description");
    this.tool = tool ? TOOLS[tool.kind](this, tool, previous) : null;
  }

  // For tools: listens for as long as the tool is in place, and only while the axes stand.
  on(type, listener, target = this.stage) {
    target.addEventListener(type, (event) => this.space && listener(event), { signal: this.listening.signal });
  }

  pointer(event) {
    const { left, top } = this.stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  get resized() {
    return this.size !== `${this.stage.clientWidth} ${this.stage.clientHeight}`;
  }

  async drawFigure() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    const { description, plot, canvas, chart } = this;
    this.size = `${width} ${height}`;
    if (!width || !height) return; // Hidden. Being shown is a resize.
    const layout = { ...structuredClone(description.figure.layout), width, height };
    layout.template = plotlyTemplate(chart.theme, layout);
    if (layout.scene) {
      layout.margin ??= { l: 0, r: 0, t: 0, b: 0 };
      layout.scene.camera = cameraOf(plot) ?? layout.scene.camera;
    } else layout.dragmode = false;
    await chart.Plotly.react(plot, description.figure.data ?? [], layout, PLOTLY_CONFIG);
    if (description !== this.description) return;
    whenCameraMoves(plot, () => this.paint());
    [canvas.width, canvas.height] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    this.space = spaceOf(plot);
    this.stage.dataset.box = JSON.stringify(this.space?.box ?? null);
    this.tool?.resume?.();
    this.paint();
  }

  paint() {
    if (!this.space) return;
    const context = this.canvas.getContext("2d");
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    const pen = new Pen(context, this.space, this.chart.theme);
    drawLayers(pen, this.description.layers, this.chart.player.time);
    pen.clipped(() => this.tool?.draw?.(pen));
  }

  dispose() {
    this.equip(null);
    this.description = this.space = null;
    this.chart.Plotly.purge(this.plot);
    this.root.remove();
  }
}
