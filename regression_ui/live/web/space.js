// From data to pixels and back. This file alone reads Plotly's internals.

import { clamp } from "./dom.js";

// A canvas drops a path with a wild coordinate, so those are brought in to just very far away.
const FAR_PIXELS = 1e6;

function axisScale(axis, upwards) {
  const log = axis.type === "log";
  const [from, to] = axis.range;
  const [low, high] = [axis._offset, axis._offset + axis._length];
  const [origin, span] = upwards ? [high, low - high] : [low, high - low];
  return {
    low,
    high,
    pixel(value) {
      const linear = log ? Math.log10(Math.max(value, 0)) : value;
      return clamp(origin + (span * (linear - from)) / (to - from), -FAR_PIXELS, FAR_PIXELS);
    },
    value(pixel) {
      const linear = from + ((to - from) * (pixel - origin)) / span;
      return log ? 10 ** linear : linear;
    },
  };
}

function flatSpace(layout) {
  const [x, y] = [axisScale(layout.xaxis, false), axisScale(layout.yaxis, true)];
  const confine = ([across, down]) => [clamp(across, x.low, x.high), clamp(down, y.low, y.high)];
  return {
    x,
    y,
    box: [x.low, y.low, x.high - x.low, y.high - y.low],
    confine,
    contains: (at) => confine(at).every((pixel, i) => pixel === at[i]),
    pixels: (dataX, dataY) => [x.pixel(dataX), y.pixel(dataY)],
    values: ([across, down]) => [x.value(across), y.value(down)],
  };
}

function transform(matrix, vector) {
  return [0, 1, 2, 3].map((row) => vector.reduce((sum, value, i) => sum + matrix[4 * i + row] * value, 0));
}

// Projects through Plotly's own camera, so that a trail moves without the surface being redrawn.
function deepSpace(layout) {
  const { glplot, dataScale, container } = layout.scene._scene;
  const box = [container.offsetLeft, container.offsetTop, container.offsetWidth, container.offsetHeight];
  const axes = [layout.scene.xaxis, layout.scene.yaxis, layout.scene.zaxis];
  return {
    box,
    confine: (at) => at,
    pixels(...point) {
      const inside = point.map((value, i) => {
        const linear = axes[i].type === "log" ? Math.log10(value) : value;
        return clamp(linear * dataScale[i], glplot.bounds[0][i], glplot.bounds[1][i]);
      });
      const { model, view, projection } = glplot.cameraParams;
      const [x, y, , w] = transform(projection, transform(view, transform(model, [...inside, 1])));
      return [box[0] + (box[2] * (1 + x / w)) / 2, box[1] + (box[3] * (1 - y / w)) / 2];
    },
  };
}

// Null where there is nothing to draw on, as for a 3D figure without WebGL.
export function spaceOf(plot) {
  const layout = plot._fullLayout;
  if (!layout.scene) return layout.xaxis ? flatSpace(layout) : null;
  return layout.scene._scene?.glplot ? deepSpace(layout) : null;
}

export function cameraOf(plot) {
  const scene = plot._fullLayout?.scene?._scene;
  return scene?.glplot ? scene.getCamera() : undefined;
}

export function whenCameraMoves(plot, listener) {
  const glplot = plot._fullLayout.scene?._scene?.glplot;
  if (!glplot || glplot.watched) return;
  const render = glplot.onrender;
  glplot.watched = true;
  glplot.onrender = () => {
    render();
    listener();
  };
}
