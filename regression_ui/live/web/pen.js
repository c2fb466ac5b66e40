// The few strokes that layers and tools are made of, in pixels.

export class Pen {
  constructor(context, space, theme) {
    Object.assign(this, { context, space, theme });
  }

  use({ colour, opacity = 1, width = 1, dashed = false }) {
    const { context } = this;
    context.strokeStyle = context.fillStyle = colour ?? this.theme.ink;
    context.globalAlpha = opacity;
    context.lineWidth = width;
    context.lineJoin = "round";
    context.setLineDash(dashed ? [6, 5] : []);
    return this;
  }

  // Lays down a path, lifting the pen at points that are not numbers.
  trace(points) {
    const { context } = this;
    let down = false;
    context.beginPath();
    for (const [x, y] of points) {
      const real = !Number.isNaN(x + y);
      if (real && down) context.lineTo(x, y);
      else if (real) context.moveTo(x, y);
      down = real;
    }
  }

  stroke(points) {
    this.trace(points);
    this.context.stroke();
  }

  // `height` gives the line's data y at a data x.
  line(height) {
    const { x, y } = this.space;
    this.stroke([x.low, x.high].map((pixel) => [pixel, y.pixel(height(x.value(pixel)))]));
  }

  circle([x, y], radius, ring = false) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    if (ring) this.context.stroke();
    else this.context.fill();
  }

  // A dot with a rim of the page's colour, which stands out on anything.
  bead(at, radius, colour) {
    this.use({ colour: this.theme.paper }).circle(at, radius + 1.5);
    this.use({ colour }).circle(at, radius);
  }

  clipped(draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(...this.space.box);
    this.context.clip();
    draw();
    this.context.restore();
  }
}
