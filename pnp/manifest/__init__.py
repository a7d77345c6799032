"""From a game's YAML and tables to a Game, keeping source positions."""

from pnp.diagnostics import Catalogue

messages = Catalogue(__file__)
