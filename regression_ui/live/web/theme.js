// The page's colours and font, for the canvas and for Plotly.

export function readTheme(root) {
  const style = getComputedStyle(root);
  const [red, green, blue] = style.color.match(/[\d.]+/g);
  return {
    ink: style.color,
    paper: style.outlineColor, // live.css puts it there, where the browser resolves it to rgb().
    font: style.fontFamily,
    faint: (opacity) => `rgba(${red},${green},${blue},${opacity})`,
  };
}

export function plotlyTemplate({ ink, paper, font, faint }) {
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
  const spaceAxis = { ...ticks, title, gridcolor: faint(0.2), zeroline: false, showspikes: false, nticks: 5 };
  return {
    layout: {
      font: { family: font, size: 12, color: ink },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 48, r: 10, t: 6, b: 38 },
      showlegend: false,
      hovermode: "closest",
      hoverlabel: { bgcolor: paper, bordercolor: faint(0.25), font: { family: font, color: ink } },
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: spaceAxis, yaxis: spaceAxis, zaxis: spaceAxis },
    },
  };
}
