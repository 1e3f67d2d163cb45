"""Carries what the caller has changed in its own modules, as by `planners.WEIGHT = 3`, to a function's process.

That process imports the modules, and then replaces each value whose pickle differs from the caller's. So a module that
nobody has changed stays just as importing leaves it, and so does a value that cannot be pickled.
"""

from __future__ import annotations

import importlib
import pickle
import sys
import types
from collections.abc import Iterable, Iterator
from typing import Any

#: By module, and by the attributes that lead to the value from there.
Values = dict[str, dict[tuple[str, ...], bytes]]

_PARTS_OF_A_FUNCTION = ("__code__", "__defaults__", "__kwdefaults__")


def values_of_modules(names: Iterable[str]) -> Values:
    modules = {name: sys.modules.get(name) for name in sorted(names) if name != "__main__"}
    return {
        name: {path: pickled for path, value in _values_in(module, name, ()) if (pickled := _pickled(value))}
        for name, module in modules.items()
        if getattr(getattr(module, "__spec__", None), "has_location", False) and _is_importable(name)
    }


def restore_values(values: Values) -> None:
    modules = {name: importlib.import_module(name) for name in values}
    for name, module in modules.items():
        own = dict(_values_in(module, name, ()))
        for path, pickled in values[name].items():
            if path in own and _pickled(own[path]) == pickled:
                continue
            holder: Any = module
            for attribute in path[:-1]:
                holder = getattr(holder, attribute, None)
            if holder is not None:
                setattr(holder, path[-1], pickle.loads(pickled))


def _is_importable(name: str) -> bool:
    """One that was loaded from a path under a made-up name is not."""
    parent = sys.modules.get(name.rpartition(".")[0])
    folders = getattr(parent, "__path__", None)
    return any(finder.find_spec(name, folders) for finder in sys.meta_path if hasattr(finder, "find_spec"))


def _values_in(holder: Any, module: str, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], object]]:
    """A pickle has only the name of a function or a class that the module defines, so those are looked into."""
    if isinstance(holder, types.FunctionType):
        yield from (((*path, part), getattr(holder, part)) for part in _PARTS_OF_A_FUNCTION)
    for name, value in list(vars(holder).items()):
        inner = (*path, name)
        is_code = isinstance(value, (types.FunctionType, type))
        if is_code and (value.__module__, value.__qualname__) == (module, ".".join(inner)):
            yield from _values_in(value, module, inner)
        elif not name.startswith("__") and (is_code or not hasattr(type(value), "__get__")):
            yield inner, value


def _pickled(value: object) -> bytes | None:
    import cloudpickle

    try:
        pickled: bytes = cloudpickle.dumps(value)
    except Exception:
        return None
    return pickled
