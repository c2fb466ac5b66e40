// Loads plotly.js from `src`. The live charts wait on the promise; whoever runs first makes it.
export default function () {
  const { resolve, reject } = (window.livePlotly ??= Promise.withResolvers());
  if (document.getElementById("live-plotly")) return;
  const script = Object.assign(document.createElement("script"), { id: "live-plotly", src });
  // Streamlit's own charts set window.Plotly too, so ours is taken the moment it loads.
  script.onload = () => resolve(window.Plotly);
  script.onerror = () => reject(new Error("The chart library did not load. Reload the page."));
  document.head.append(script);
}
