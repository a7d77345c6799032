"""Tuning Python's collector, in the processes that are pnp's own."""

import atexit
import gc


def collect_less_often() -> None:
    """A build makes many lasting objects and few cycles. Scanning them took a tenth of its time."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)  # Or Python would scan them all several times more as it ends.
