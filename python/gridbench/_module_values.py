"""Pickles a function with what the caller has changed in its own modules, as by `planners.WEIGHT = 3`.

The function's process imports the modules, and then replaces each value whose hash differs from the caller's. So a
module that nobody has changed stays just as importing leaves it, and so does a value that cannot be pickled. Values
that hold each other are replaced together, so `is` and shared containers work among them as in the caller.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib
import io
import pickle
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

#: A module, and the attributes that lead to the value from there.
Path = tuple[str, ...]
Values = dict[Path, object]

_PARTS_OF_A_FUNCTION = ("__code__", "__defaults__", "__kwdefaults__")
_CACHED: Any = type(functools.cache(int))


class Parcel(NamedTuple):
    hashes: dict[Path, bytes]
    #: Values that hold each other share a pickle, which is opened only if one of them has changed.
    groups: list[tuple[set[Path], bytes]]
    function: bytes


def packed(function: object, modules: Iterable[str]) -> Parcel:
    values = _values_of(name for name in sorted(modules) if _is_importable(name))
    hashes, held = _survey(values)
    values = {path: values[path] for path in hashes}
    group_of = {path: {path} for path in values}
    for path in values:
        for other in held[path] & values.keys():
            if group_of[other] is not group_of[path]:
                group_of.update(dict.fromkeys(merged := group_of[path] | group_of[other], merged))
    groups = []
    for group in {id(each): each for each in group_of.values()}.values():
        with contextlib.suppress(Exception):  # A lambda's globals were no part of the survey.
            groups.append((group, _pickled({path: values[path] for path in group})))
    return Parcel(hashes, groups, _pickled(function, _by_path(values)))


def unpacked(parcel: Parcel) -> Any:
    """Brings the modules up to date, and gives the function."""
    own = _values_of(dict.fromkeys(path[0] for path in parcel.hashes))
    same = {path for path, digest in _survey(own)[0].items() if parcel.hashes.get(path) == digest}
    for pickled in (pickled for group, pickled in parcel.groups if group - same):
        callers: Values = pickle.loads(pickled)
        kept = {path: callers.pop(path) for path in same & callers.keys()}
        changed: Values = _unpickled(_pickled(callers, _by_path(kept)), own)
        for (module, *attributes, name), value in changed.items():
            holder = functools.reduce(lambda each, key: getattr(each, key, None), attributes, sys.modules.get(module))
            if holder is not None:
                setattr(holder, name, value)
        own.update(changed)
    return _unpickled(parcel.function, own)


def _is_importable(name: str) -> bool:
    """One that was loaded from a path under a made-up name is not."""
    if name == "__main__" or not getattr(getattr(sys.modules.get(name), "__spec__", None), "has_location", False):
        return False
    folders = getattr(sys.modules.get(name.rpartition(".")[0]), "__path__", None)
    return any(finder.find_spec(name, folders) for finder in sys.meta_path if hasattr(finder, "find_spec"))


def _values_of(names: Iterable[str]) -> Values:
    modules = {name: importlib.import_module(name) for name in names}
    return {path: value for name, module in modules.items() for path, value in _values_in(module, (name,))}


def _values_in(holder: Any, path: Path) -> Iterator[tuple[Path, object]]:
    """A pickle has only the name of a function or a class that the module defines, so those are looked into."""
    if isinstance(holder, types.FunctionType):
        yield from (((*path, part), getattr(holder, part)) for part in _PARTS_OF_A_FUNCTION)
    for name, value in list(vars(holder).items()):
        inner = (*path, name)
        is_code = isinstance(value, (types.FunctionType, type))
        if is_code and (value.__module__, value.__qualname__) == (path[0], ".".join(inner[1:])):
            yield from _values_in(value, inner)
        elif not name.startswith("__") and (is_code or not hasattr(type(value), "__get__")):
            yield inner, value


def _survey(values: Values) -> tuple[dict[Path, bytes], dict[Path, set[Path]]]:
    """For each value that can be pickled, a hash, and which of the values it holds."""
    path_of = _by_path(values)
    met: list[Path] = []

    def stand_in(value: Any) -> object:
        if path := path_of(value):
            met.append(path)
        if isinstance(value, (set, frozenset)):  # Each process orders one in its own way.
            return type(value), sorted(value, key=repr)
        if isinstance(value, types.FunctionType) and value.__name__ == "<lambda>":  # Its globals count by themselves.
            return value.__module__, value.__code__, value.__defaults__, value.__closure__
        return None

    hashes, held = {}, {}
    for path, value in values.items():
        met.clear()
        with contextlib.suppress(Exception):
            digest = hashlib.blake2b(_pickled(value, stand_in))
            digest.update(repr(met).encode())  # One `object()` pickles like another.
            hashes[path], held[path] = digest.digest(), set(met)
    return hashes, held


def _by_path(values: Values) -> Callable[[object], Path | None]:
    """Finds these very objects, but no number or text, whose identity is of no account."""
    paths = {id(value): path for path, value in reversed(values.items())
             if not isinstance(value, (str, bytes, int, float, types.NoneType))}
    return lambda value: paths.get(id(value))


def _pickled(whole: object, stand_in: Callable[[object], object] = lambda _: None) -> bytes:
    """`stand_in` gives what is pickled in place of an object, or None."""
    import cloudpickle

    class Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
        persistent_id = staticmethod(stand_in)

        def reducer_override(self, value: Any) -> Any:
            # cloudpickle sends what functools.cache makes by its name, which the other process may not know.
            if isinstance(value, _CACHED) and (value.__module__ == "__main__" or "<locals>" in value.__qualname__):
                return _cached, (value.__wrapped__, value.cache_parameters())
            if type(value) is functools.cached_property:  # Before Python 3.12 it holds a lock.
                return functools.cached_property, (value.func,), {"attrname": value.attrname}
            return super().reducer_override(value)

    stream = io.BytesIO()
    Pickler(stream).dump(whole)
    return stream.getvalue()


def _unpickled(pickled: bytes, values: Values) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, path: Path) -> object:
            return values[path]

    return Unpickler(io.BytesIO(pickled)).load()


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
