// The Streamlit component. It is called again whenever its data or the theme changes.

import { Chart } from "./chart.js";
import { decodeScene } from "./payload.js";

const mounted = new WeakMap();
// By key, the frame that Python was last told. Python may remember it after the chart has gone.
const toldFrames = new Map();

function present(chart, { data: { key, digest, scene, opening }, setStateValue, setTriggerValue }) {
  chart.send = (name, value) => {
    if (name === "frame") toldFrames.set(key, { digest, value });
    (name === "frame" ? setStateValue : setTriggerValue)(name, { digest, value });
  };
  if (chart.root.dataset.scene === digest) return;
  Object.assign(chart.root.dataset, { scene: digest, key });
  const decoded = decodeScene(scene);
  if (opening !== null) decoded.frames.start = opening;
  chart.show(decoded);
  const told = toldFrames.get(key);
  if (told?.digest === digest) {
    // The same scene, mounted anew: both sides go back to where the user left it.
    chart.player.reported = null;
    chart.player.jump(opening ?? told.value);
  } else if (toldFrames.delete(key)) {
    // Otherwise Python would take the old frame for current if the old scene came back.
    setStateValue("frame", null);
  }
}

export default async function mount(component) {
  const { parentElement } = component;
  const Plotly = await (window.livePlotly ??= Promise.withResolvers()).promise; // See preload.js.
  if (!mounted.has(parentElement)) mounted.set(parentElement, new Chart(parentElement, Plotly));
  const chart = mounted.get(parentElement);
  chart.restyle();
  chart.whenFree(() => present(chart, component));
  // Streamlit also cleans up after calls that a later one overtook, while the chart lives on.
  return () => parentElement.isConnected || chart.dispose();
}
