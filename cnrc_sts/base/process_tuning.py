"""Settings of the whole process that suit a batch, undone by the thread that made them."""

import gc
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

_in_charge = threading.Lock()


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def tuned_for_a_batch() -> Iterator[None]:
    """Pause the garbage collector, and keep numpy to one thread.

    A batch makes a great many tokens but no cycles, and each collection would walk every vocabulary.
    Its matrices are small, and idle BLAS threads spin on the cores that the encoder needs.
    """
    if not _in_charge.acquire(blocking=False):  # It would take the other batch's settings for the caller's.
        yield
        return
    with ExitStack() as undo:
        undo.callback(_in_charge.release)
        undo.enter_context(_thread_pools().limit(limits=1, user_api="blas"))
        if gc.isenabled():
            gc.disable()
            undo.callback(gc.enable)
        yield
