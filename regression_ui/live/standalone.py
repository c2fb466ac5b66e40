"""A scene as one HTML file that plays offline."""

import html
from dataclasses import replace

from regression_ui.live import assets
from regression_ui.live.payload import encode
from regression_ui.live.scene import Scene
from regression_ui.live.tools import EditPoints, Pick
from regression_ui.locations import PLOTLY_SCRIPT

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
:root {{ color-scheme: light dark; font: 15px system-ui, sans-serif; }}
body {{ max-width: 80rem; margin: 1.5rem auto; padding: 0 1rem; }}
h1 {{ font-size: 1.4rem; }}
{stylesheet}
</style>
<h1>{title}</h1>
<main></main>
<script type="application/json" id="scene">{scene}</script>
<script>{plotly}</script>
<script type="module">
{script}
const chart = new Chart(document.querySelector("main"), window.Plotly);
chart.show(decodeScene(document.getElementById("scene").textContent));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.restyle());
</script>
</html>
"""


def standalone_html(scene: Scene, title: str) -> str:
    """Tools that need Python to answer them are left out."""
    panels = [
        replace(panel, tool=None) if isinstance(panel.tool, Pick | EditPoints) else panel
        for panel in scene.panels
    ]
    return _PAGE.format(
        title=html.escape(title),
        stylesheet=assets.stylesheet(),
        # Without a "<", no text in the scene can close its script element.
        scene=encode(replace(scene, panels=panels)).replace("<", "\\u003c"),
        plotly=PLOTLY_SCRIPT.read_text(encoding="utf-8"),
        script=assets.script(),
    )
