"""Drive the real app without a browser."""

import base64
import json

import numpy as np
from streamlit.testing.v1 import AppTest, app_test

from regression_core import Table
from regression_ui.workspace import ExampleChoice, Source
from tests.shared_data import ROOT

# Before each run AppTest resets a flag on this class, as if the server had just started, and then
# runs a page without app.py. On a subclass the reset does nothing, as on a real server.
app_test.PagesManager = type("WarmPagesManager", (app_test.PagesManager,), {})


def open_app(page="upload_data", data=None, **query):
    """The app on `page`, showing `data`: an example's key, a frame or a Source."""
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.query_params.update(query)
    app.switch_page(f"pages/{page}.py")
    run(app)
    if data is not None:
        workspace_of(app).load(source_of(data))
        run(app)
    return app


def source_of(data):
    if isinstance(data, str):
        return Source.of_example(ExampleChoice(data))
    return data if isinstance(data, Source) else Source(Table.from_frame(data))


def workspace_of(app):
    return app.session_state["workspace"]


def run(app):
    """Run the script again. Takes the app, or a widget that has just been set."""
    app = app.run()
    assert not app.exception, "\n".join([app.exception[0].message, *app.exception[0].stack_trace])
    return app


def go_to(app, page):
    return run(app.switch_page(f"pages/{page}.py"))


def change(app, settings):
    """Set controls by their settings' names, the open tab among them."""
    workspace_of(app).update_settings(settings)
    return run(app)


def click(app, label):
    return run(next(button for button in app.button if button.label == label).click())


def words(app):
    """All the text on the page, as a reader sees it."""
    kinds = "markdown", "caption", "warning", "error", "info", "success", "latex", "text"
    parts = [element.value for kind in kinds for element in app.get(kind)]
    parts += [f"{metric.label}: {metric.value}" for metric in app.metric]
    return "\n".join(_unescaped(part) for part in parts)


def chart_of(app):
    """What the live chart was sent, with its scene unpacked."""

    def unpacked(part):
        if "packed" not in part:
            return part
        values = np.frombuffer(base64.b64decode(part["packed"]), "<f4" if part["single"] else "<f8")
        return values.reshape(part["shape"])

    sent = (json.loads(part.proto.json or "{}") for part in app.get("bidi_component"))
    chart = next(payload for payload in sent if "scene" in payload)
    return chart | json.loads(chart["scene"], object_hook=unpacked)


def _unescaped(markdown):
    *pieces, last = markdown.split("\u2060")
    return "".join(piece[:-2] + piece[-1] for piece in pieces) + last


def upload(app, name, data):
    """On the upload page."""
    app.file_uploader(key="upload").clear().upload(name, data)
    return run(app)
