"""The bar that a terminal shows during long work. It loads on demand, as rich is slow to."""

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn


def started_bar() -> Progress:
    """It has one task, and leaves no trace once it is stopped."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    bar.add_task("")
    bar.start()
    return bar
