"""Hands a function of this interpreter over to the process that calls it."""

from __future__ import annotations

import linecache
import os
import pickle
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ._fingerprint import Fingerprint
from ._function import Case, serve
from ._module_values import packed, unpacked

Function = Callable[[Case], object]


def hand_over(name: str, function: Function, file: Path) -> dict[str, str]:
    """Writes `file`, and gives the members of the library's ExternalProgram."""
    # A notebook's cells are in no file, and a traceback should show their lines.
    sources: dict[str, Any] = linecache.cache.copy()
    cells = {key: entry for key, entry in sources.items() if len(entry) == 4 and entry[1] is None}
    try:
        fingerprint = Fingerprint(function)
        with open(file, "wb") as stream:
            pickle.dump((cells, packed(function, fingerprint.modules)), stream)
    except (TypeError, ValueError, pickle.PicklingError) as error:
        raise TypeError(
            f"the solver {name} cannot be sent to a process of its own: {error}. Let it make that object on its first "
            "call, or put it in a module"
        ) from error
    folders = [os.path.abspath(each) for each in sys.path] + [str(Path(__file__).parents[1])]
    # -c puts the working folder first, where another module may have the name of the one that was meant.
    start = f"import sys; sys.path[:] = filter(None, sys.path); from {__name__} import main; main()"
    server = ["env", "PYTHONPATH=" + os.pathsep.join(folders), sys.executable, "-B", "-c", start, str(file)]
    return {"name": name, "command": _command_for(function), "server": shlex.join(server),
            "fingerprint": fingerprint.hash.hexdigest()}


def main() -> None:
    """The process's side."""

    def load() -> Function:
        with open(file, "rb") as stream:
            cells, parcel = pickle.load(stream)
        linecache.cache.update(cells)
        function: Function = unpacked(parcel)
        return function

    file, stack_file = sys.argv[1:]
    del sys.argv[1:]
    serve(load, stack_file)


def _command_for(function: Function) -> str:
    """What --python would take. A script or a notebook may be renamed, so its file is left open."""
    module = getattr(function, "__module__", "__main__")
    file = None if module == "__main__" else getattr(sys.modules.get(module), "__file__", None)
    return f"{os.path.basename(file or 'FILE.py')}:{getattr(function, '__name__', type(function).__name__)}"
