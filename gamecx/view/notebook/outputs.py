"""How a view becomes the outputs of a cell."""

import base64
import html
import os
from collections.abc import Callable
from typing import Any

from gamecx.runtime.browser import HAS_MATPLOTLIB
from gamecx.runtime.kernel import request
from gamecx.view.notebook.messages import recording
from gamecx.view.painters.svg import svg
from gamecx.view.scenes.palette import WHITE
from gamecx.view.scenes.shapes import Scene
from gamecx.view.state.screen import Interactive

WIDGET = "application/vnd.jupyter.widget-view+json"
RECORDING = "application/vnd.gamecx.recording+json"
RECORD = "GAMECX_RECORD"  # set in the environment of a kernel that runs a notebook for a deck or a handout
Bundle = tuple[dict[str, Any], dict[str, Any]]

# Where the widget is alive, the still and this note are hidden. Where it is not, JupyterLab's complaint is.
_OUTPUT = ".jp-OutputArea-child"
_NOTE = f"""<style>
{_OUTPUT}:not(:has(.gamecx-panel)):has(+ {_OUTPUT} + {_OUTPUT} .gamecx-still),
{_OUTPUT}:has(.gamecx-panel) + {_OUTPUT}:has(+ {_OUTPUT} .gamecx-still),
{_OUTPUT}:has(.gamecx-panel) + {_OUTPUT} + {_OUTPUT}:has(.gamecx-still) {{ display: none !important }}
</style><small class="gamecx-still">This is a still picture. <i>Run ▸ Run All Cells</i> makes it live.</small>"""


def in_jupyterlab() -> bool:
    run = request()
    return bool(run and run.from_jupyterlab and run.attended)


def still(view: Interactive, scene: Scene) -> Bundle:
    if not HAS_MATPLOTLIB:  # as HTML, since JupyterLab shows no plain SVG in a notebook that it does not yet trust
        drawn = base64.b64encode(svg(scene, WHITE).encode()).decode()
        image = f'<img alt="{html.escape(scene.title)}" src="data:image/svg+xml;base64,{drawn}">'
        return {"text/html": image, "text/plain": repr(view)}, {}
    from gamecx.view.painters.png_pdf import png

    data = {"image/png": base64.b64encode(png(scene, quick=True)).decode(), "text/plain": repr(view)}
    return data, {"image/png": {"width": min(round(scene.width), 1000)}}


def one_output(view: Interactive, scene: Callable[[], Scene]) -> Bundle:
    """For batch runners and other editors, which pick the form that they can show."""
    from gamecx.view.notebook.panel import Panel

    if os.environ.get(RECORD):
        return {RECORDING: recording(view), "image/svg+xml": svg(scene(), WHITE), "text/plain": repr(view)}, {}
    data, metadata = still(view, scene())
    return {WIDGET: Panel(view, steps_ahead=False).reference(), **data}, metadata


def three_outputs(view: Interactive, scene: Callable[[], Scene]) -> None:
    """For JupyterLab, which would never fall back on a still in the widget's own output."""
    from IPython.display import display

    from gamecx.view.notebook.panel import Panel

    panel = Panel(view, steps_ahead=True)
    display({WIDGET: panel.reference()}, raw=True)
    data, metadata = still(view, scene())
    handle = display(data, metadata=metadata, raw=True, display_id=True)
    display({"text/html": _NOTE}, metadata={"gamecx": "note"}, raw=True)

    def photograph() -> None:
        data, metadata = still(view, scene())
        handle.update(data, metadata=metadata, raw=True)

    panel.photograph = photograph
