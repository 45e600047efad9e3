"""Makes the built files whenever a wheel is built, an editable one too."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MakeBuiltFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "tools", "catalogues.py")))["compile_all"]()
        runpy.run_path(str(Path(self.root, "tools", "homes.py")))["write_all"]()
