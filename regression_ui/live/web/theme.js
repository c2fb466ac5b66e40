// The page's colours and font, for the canvas and for Plotly.

export function readTheme(root) {
  const style = getComputedStyle(root);
  // live.css puts the page's colour in the outline, where the browser resolves it to rgb().
  const [ink, paper] = [style.color, style.outlineColor];
  const [front, back] = [ink, paper].map((colour) => colour.match(/[\d.]+/g).slice(0, 3));
  return {
    ink,
    paper,
    font: style.fontFamily,
    // Mixed, not translucent, which WebGL would draw too bright.
    faint: (share) => `rgb(${front.map((level, i) => Math.round(share * level + (1 - share) * back[i]))})`,
  };
}

export function plotlyTemplate({ ink, paper, font, faint }, layout) {
  const ticks = { tickfont: { size: 11, color: faint(0.7) }, exponentformat: "power", minexponent: 5 };
  const title = { font: { size: 12, color: faint(0.85) } };
  const axis = {
    ...ticks,
    title: { ...title, standoff: 6 },
    automargin: true,
    fixedrange: true,
    gridcolor: faint(0.07),
    zerolinecolor: faint(0.18),
    showline: true,
    linecolor: faint(0.25),
    ticklabelstandoff: 3,
    minorloglabels: "complete",
  };
  const flatAxis = (given) => (given?.type === "log" ? { ...axis, tickformat: "~g" } : axis);
  const spaceAxis = { ...ticks, title, gridcolor: faint(0.16), zeroline: false, showspikes: false, nticks: 5 };
  return {
    layout: {
      font: { family: font, size: 12, color: ink },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 48, r: 10, t: 6, b: 38 },
      showlegend: false,
      hovermode: "closest",
      hoverlabel: { bgcolor: paper, bordercolor: faint(0.25), font: { family: font, color: ink } },
      xaxis: flatAxis(layout.xaxis),
      yaxis: flatAxis(layout.yaxis),
      scene: { xaxis: spaceAxis, yaxis: spaceAxis, zaxis: spaceAxis },
    },
  };
}
