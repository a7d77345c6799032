"""Print-and-play games from a manifest: `load` a game, `check` it, `build` it."""

from pnp.build import build, check, load
from pnp.diagnostics import Diagnostic, InputError
from pnp.results import File, Result

__all__ = ["Diagnostic", "File", "InputError", "Result", "build", "check", "load"]
