"""The studio: a local web server whose pages preview games and draw houses."""

from pnp.diagnostics import Catalogue

messages = Catalogue(__file__)
