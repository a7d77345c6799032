"""A process for slow work, so that the caller can go on meanwhile."""

import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

from pnp.core.diagnostics import InputError, messages
from pnp.core.garbage_collector import collect_less_often

Outcome = TypeVar("Outcome")


class OutdatedError(Exception):
    """Nobody wants this outcome any more: the game was saved again, or the page has moved on."""


class WorkerProcess:
    """Does one job at a time. Its process starts with the first, and anew if it ever dies."""

    def __init__(self, *, is_urgent: bool = True) -> None:
        self._is_urgent = is_urgent
        self._lock = threading.Lock()
        self._worker: tuple[BaseProcess, Connection] | None = None

    def run(self, job: Callable[[], Outcome], is_abandoned: Callable[[], bool]) -> Outcome:
        """What `job` returns, or what it raises. It must be fit to pickle."""
        with self._lock:
            if is_abandoned():
                raise OutdatedError
            return self.start(job)()

    def start(self, job: Callable[[], Outcome]) -> Callable[[], Outcome]:
        """Begin `job`, and return a call that waits for it."""
        _, pipe = self._worker = self._worker or self._spawn()
        with suppress(OSError):  # Waiting will tell.
            pipe.send(job)

        def wait() -> Outcome:
            try:
                outcome: Outcome | Exception = pipe.recv()
            except (EOFError, OSError):
                self.close()
                raise messages.error("work-stopped") from None
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

        return wait

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            process, pipe = worker
            process.terminate()
            process.join()
            pipe.close()

    def _spawn(self) -> tuple[BaseProcess, Connection]:
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, self._is_urgent), daemon=True)
        process.start()
        theirs.close()
        return process, ours


def _work(pipe: Connection, is_urgent: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the caller to answer.
    collect_less_often()
    if not is_urgent and hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):  # The caller has gone.
        while True:
            pipe.send(_attempt(pipe.recv()))


def _attempt(job: Callable[[], object]) -> object:
    try:
        return job()
    except (InputError, OutdatedError) as error:
        return error
    except Exception:
        return RuntimeError(traceback.format_exc())
