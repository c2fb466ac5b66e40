// The scrubber, playback, and the text that goes with each frame.

import { button, clamp, element, textElement } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

export class Player {
  time = 0;
  playing = false;

  constructor(chart, parent) {
    this.chart = chart;
    this.root = element("div", "live-player", parent);
    const bar = element("div", "live-controls", this.root);
    const icon = (action, label, onClick) => button(bar, action, "", onClick, { "aria-label": label, title: label });
    icon("back", "Step back (←)", () => this.jump(this.frame - 1));
    this.playButton = icon("play", "Play or pause (space)", () => this.toggle());
    icon("forward", "Step forward (→)", () => this.jump(this.frame + 1));
    const track = element("div", "live-track", bar);
    this.slider = element("input", "", track, { type: "range", min: 0, "data-action": "scrub" });
    this.marks = element("div", "live-marks", track);
    this.label = element("span", "live-value", bar, { "data-readout": "label" });
    this.speedMenu = element("select", "", bar, { "aria-label": "Speed", "data-action": "speed" });
    this.speedMenu.title = "Speed (+ and −)";
    for (const speed of SPEEDS) this.speedMenu.add(new Option(`${speed}×`, speed, false, speed === 1));
    this.caption = element("div", "live-caption", this.root, { "data-readout": "caption" });
    this.board = element("table", "", element("div", "live-board", this.root), { "data-readout": "board" });

    this.slider.addEventListener("pointerdown", () => this.seek(this.frame));
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    for (const type of ["change", "pointerup"]) this.slider.addEventListener(type, () => this.report());
    parent.addEventListener("keydown", (event) => this.key(event));
    parent.addEventListener("keyup", () => this.playing || this.report());
  }

  get frame() {
    return Math.floor(this.time);
  }

  get last() {
    return (this.frames?.count ?? 1) - 1;
  }

  // Python takes a new scene to be at its start, and so needs no report of that.
  load(frames) {
    Object.assign(this, { frames, playing: false, written: null });
    this.time = this.reported = frames?.start ?? 0;
    this.root.hidden = !frames;
    if (!frames) return;
    Object.assign(this.slider, { max: this.last, ariaLabel: frames.name });
    const longest = frames.labels.reduce((most, label) => Math.max(most, label.length), `${this.last}`.length);
    this.label.style.width = `${frames.name.length + longest + 1}ch`;
    this.placeMarks(Object.entries(frames.marks));
    if (frames.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.toggle();
  }

  // The labels of close neighbours lean apart.
  placeMarks(marks) {
    const places = marks.map(([frame]) => frame / (this.last || 1));
    this.marks.replaceChildren();
    marks.forEach(([frame, text], i) => {
      const [before, after] = [places[i] - places[i - 1] < 0.25, places[i + 1] - places[i] < 0.25];
      const mark = button(this.marks, "mark", text, () => this.jump(Number(frame)));
      mark.style.left = `${100 * places[i]}%`;
      mark.dataset.lean = before === after ? "" : before ? "right" : "left";
    });
  }

  seek(frame) {
    this.playing = false;
    this.time = clamp(frame, 0, this.last);
    this.chart.repaint();
  }

  jump(frame) {
    this.seek(frame);
    this.report();
  }

  toggle() {
    if (this.playing) return this.jump(this.frame);
    this.seek(this.frame === this.last ? 0 : this.frame);
    this.playing = true;
    this.clock = null;
  }

  report() {
    if (!this.frames?.report || this.frame === this.reported) return;
    this.reported = this.frame;
    this.chart.send("frame", this.frame);
  }

  key(event) {
    const { target, key, shiftKey } = event;
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (!this.frames || taken || target === this.speedMenu || (key === " " && target.tagName === "BUTTON")) return;
    const stride = shiftKey ? 10 : 1;
    const frame = { ArrowLeft: this.frame - stride, ArrowRight: this.frame + stride, Home: 0, End: this.last }[key];
    const faster = { "+": 1, "=": 1, "-": -1 }[key];
    if (frame !== undefined) this.seek(frame);
    else if (key === " ") this.toggle();
    else if (faster) this.speedMenu.selectedIndex = clamp(this.speedMenu.selectedIndex + faster, 0, SPEEDS.length - 1);
    else return;
    event.preventDefault();
  }

  // Playback goes by the clock, so a slow machine skips frames and keeps the pace.
  advance(now) {
    if (!this.playing) return;
    const seconds = Math.min(now - (this.clock ?? now), 250) / 1000;
    this.clock = now;
    this.time += seconds * this.frames.per_second * this.speedMenu.value;
    if (this.time >= this.last) this.jump(this.last);
  }

  paint() {
    const { frames, frame, slider } = this;
    this.playButton.ariaPressed = this.playing;
    if (!frames || frame === this.written) return;
    this.written = slider.value = frame;
    slider.style.setProperty("--done", frame / (this.last || 1));
    this.label.textContent = slider.ariaValueText = `${frames.name} ${frames.labels[frame] ?? frame}`;
    this.caption.textContent = frames.captions[frame] ?? "";
    this.board.replaceChildren();
    if (frames.board_header.length) this.writeRow(frames.board_header, () => "th");
    for (const cells of frames.boards[frame] ?? []) this.writeRow(cells, (i) => (i ? "td" : "th"));
  }

  writeRow(cells, tagOf) {
    const row = this.board.insertRow();
    cells.forEach((text, i) => textElement(tagOf(i), "", row, text));
  }
}
