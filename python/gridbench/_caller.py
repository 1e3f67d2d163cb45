"""What a long call of the library tells Python while it works."""

from __future__ import annotations

import logging
import re
import sys
import time
from typing import Any

log = logging.getLogger("gridbench")

_SECONDS_BEFORE_BAR = 2

#: The library's messages name a setting as the command line or C++ does.
_ARGUMENTS = {
    **{f"--{name}".replace("_", "-"): f"{name}=" for name in (
        "problem", "out", "inexact", "sources", "ends", "min_length", "max_length", "max_size", "memory", "jobs")},
    **{f"--{name}": f"{name}=True" for name in ("resume", "extend")},
    "timeout_seconds": "timeout",
    "memory_mib": "memory",
}
_SETTING = re.compile(rf"(?<!\S)({'|'.join(_ARGUMENTS)})(?![\w-])")


def _format(done: int, total: int) -> str | None:
    return None if done or total else "{desc}: {elapsed}"


class Caller:
    """Shows a bar on standard error once the work has proved long, and gives the library's messages to `log`."""

    def __init__(self, work: str, progress: bool) -> None:
        self._work = work
        self._shows_progress = progress
        self._start = time.monotonic()
        self._bar: Any = None

    def __enter__(self) -> Caller:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._bar is not None:
            self._bar.close()
        if error is not None and kind in (ValueError, RuntimeError):
            error.args = (_SETTING.sub(lambda found: _ARGUMENTS[found[0]], str(error)),)

    def on_progress(self, done: int, total: int) -> None:
        if self._bar is None:
            if not self._shows_progress or sys.stderr is None or time.monotonic() - self._start < _SECONDS_BEFORE_BAR:
                return
            from tqdm import tqdm

            is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
            self._bar = tqdm(desc=self._work, total=total or None, initial=done, unit=" cases", miniters=0,
                             mininterval=0.1 if is_watched else 30, bar_format=_format(done, total))
        self._bar.bar_format = _format(done, total)
        self._bar.total = total or None
        self._bar.update(done - self._bar.n)

    def on_message(self, message: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        log.log(logging.WARNING if message.startswith("warning: ") else logging.INFO, "gridbench: %s", message)
