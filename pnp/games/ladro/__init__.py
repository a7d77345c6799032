"""The rules of Ladro contro Ladro: houses, setups and the checks on both."""

from pnp.diagnostics import Catalogue

messages = Catalogue(__file__)
