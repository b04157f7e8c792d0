"""Module paths that were released, and where each is now. Importing the old path gives the same module."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "gamecx.core.browser": "gamecx.runtime.browser",
    "gamecx.core.report": "gamecx.checking.report",
    "gamecx.core.score": "gamecx.checking.score",
    "gamecx.core.watchdog": "gamecx.runtime.watchdog",
    "gamecx.course.content": "gamecx.course.pages.blocks",
    "gamecx.course.runtime": "gamecx.course.website.python_bundle",
    "gamecx.view.ahead": "gamecx.view.notebook.messages",
    "gamecx.view.pictures": "gamecx.view.adapters.pictures",
    "gamecx.view.scene": "gamecx.view.scenes.shapes",
    "gamecx.view.screen": "gamecx.view.state.screen",
    "gamecx.view.svg": "gamecx.view.painters.svg",
    "gamecx.view.table": "gamecx.view.adapters.table",
}


class Forwarder:
    """Python asks this last, for a module that has no file."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


sys.meta_path.append(Forwarder())
