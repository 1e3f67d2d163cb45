"""Tells whether a function is still the one that a results folder has measured."""

from __future__ import annotations

import ast
import copyreg
import dis
import functools
import hashlib
import importlib.machinery
import os
import pickle
import site
import sys
import sysconfig
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_EMPTY_CELL = types.CellType()


class Fingerprint(pickle.Pickler):
    """A hash of a function's code, and of all that it refers to outside installed packages.

    A plain pickle will not do. It names a module's function without its code, and differs with the order of a set and
    with the line on which a function starts.
    """

    def __init__(self, function: object) -> None:
        self.hash = hashlib.blake2b(digest_size=16)
        #: The names of the user's own modules that it met.
        self.modules: set[str] = set()
        self._seen: dict[int, tuple[int, object]] = {}
        self._files_read: set[str] = set()
        folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
        self._installed = tuple(os.path.join(each, "") for each in [*folders, os.path.dirname(__file__)])
        super().__init__(types.SimpleNamespace(write=self.hash.update), 4)
        self.dump(function)

    def reducer_override(self, value: Any) -> Any:
        """What cannot be pickled, such as a lock in the function's module, counts by its type."""
        try:
            reduce = copyreg.dispatch_table.get(type(value))
            reduced = reduce(value) if reduce else value.__reduce_ex__(4)
        except Exception:
            reduced = type(value).__qualname__
        return (str, (reduced,)) if isinstance(reduced, str) else reduced

    def persistent_id(self, value: Any) -> object:
        """What is hashed in place of `value`, or None for the thing itself."""
        if isinstance(value, (set, frozenset)):
            return sorted(value, key=repr)
        if isinstance(value, types.CodeType):
            return [value.co_code, value.co_consts, value.co_names, value.co_varnames]
        if isinstance(value, property):
            return [value.fget]
        if isinstance(value, (staticmethod, classmethod)):
            return [value.__func__]
        if not isinstance(value, (types.ModuleType, types.FunctionType, type)):
            # An installed wrapper counts as what it wraps: the pickle of functools.cache's is a bare name, and that of
            # Numba's differs each time. A partial's arguments are the user's.
            is_wrapper = "__wrapped__" in getattr(value, "__dict__", ()) and not isinstance(value, functools.partial)
            return [value.__wrapped__] if is_wrapper and self._is_installed(type(value).__module__) else None

        module = value.__name__ if isinstance(value, types.ModuleType) else value.__module__
        is_installed = self._is_installed(module)
        if is_installed and not (isinstance(value, types.FunctionType) and value.__closure__):
            return f"{module}.{getattr(value, '__qualname__', '')}"
        if id(value) in self._seen:
            return self._seen[id(value)][0]
        self._seen[id(value)] = len(self._seen), value
        if not is_installed:
            self.modules.add(module)
        if isinstance(value, types.ModuleType):
            return [module, *self._sources_of(module)]
        if isinstance(value, type):
            members = {key: each for key, each in vars(value).items() if callable(each) or not key.startswith("__")}
            return [value.__bases__, members]
        cells = [cell.cell_contents for cell in value.__closure__ or () if cell != _EMPTY_CELL]
        own: list[object] = [value.__code__, value.__defaults__, value.__kwdefaults__, vars(value), cells]
        return own if is_installed else [*own, *self._used_by(value, cells)]

    def _is_installed(self, module: str) -> bool:
        file = getattr(sys.modules.get(module), "__file__", None)
        return module != "__main__" and (module in sys.modules if file is None else file.startswith(self._installed))

    def _used_by(self, function: types.FunctionType, cells: list[object]) -> list[object]:
        """Its globals, what it names in the user's modules among them, and the files that it imports when called."""
        codes = list(_codes_in(function.__code__))
        names = sorted({name for code in codes for name in code.co_names})
        used = [function.__globals__.get(name) for name in names] + cells
        opened = set()
        for each in used:  # It grows, so that `package.module.value` is reached.
            if isinstance(each, types.ModuleType) and each not in opened and not self._is_installed(each.__name__):
                opened.add(each)
                used += [vars(each).get(name) for name in names]
        steps = (step for code in codes for step in dis.get_instructions(code))
        imported = {step.argval for step in steps if step.opname == "IMPORT_NAME"}
        return used + [source for module in sorted(imported) for source in self._sources_of(module)]

    def _sources_of(self, name: str) -> list[bytes]:
        """What importing the user's module `name` would read now, with all that it imports in turn."""
        folders: list[str] | None = None
        sources = []
        parts = name.split(".")
        for whole in (".".join(parts[:count]) for count in range(1, len(parts) + 1)):
            spec = importlib.machinery.PathFinder.find_spec(whole, folders)
            if spec is None or (spec.origin or "").startswith(self._installed):
                break
            folders = list(spec.submodule_search_locations or ())
            if not spec.origin or spec.origin in self._files_read or not os.path.isfile(spec.origin):
                continue
            self._files_read.add(spec.origin)
            self.modules.add(whole)
            sources.append(source := Path(spec.origin).read_bytes())
            for imported in _imports_in(source, spec.parent or ""):
                sources += self._sources_of(imported)
        return sources


def _codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, types.CodeType):
            yield from _codes_in(each)


def _imports_in(source: bytes, package: str) -> list[str]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return []
    names = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            names += [".".join(filter(None, [above, node.module, each.name])) for each in node.names]
    return names
