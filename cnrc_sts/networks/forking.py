"""CTranslate2 works in threads of its own, which a forked process does not inherit."""

import ctypes
import os
import threading
import weakref
from collections.abc import Callable
from typing import Any

_holders: "weakref.WeakSet[PerProcess]" = weakref.WeakSet()


class PerProcess:
    """Calling it gives a network that was loaded in this process."""

    def __init__(self, load: Callable[[], Any]) -> None:
        self._load, self._lock, self._loaded = load, threading.Lock(), load()
        _holders.add(self)

    def __call__(self) -> Any:
        with self._lock:
            if self._loaded is None:
                self._loaded = self._load()
            return self._loaded

    def abandon(self) -> None:
        # Freeing the parent's network would wait for ever for its threads, so it is never freed.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._loaded))
        self._lock, self._loaded = threading.Lock(), None


def _abandon_all() -> None:
    for holder in _holders:
        holder.abandon()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_all)
