"""Lets any rule set's bots play many games, and reports what happened."""

from pnp.diagnostics import Catalogue

messages = Catalogue(__file__)
