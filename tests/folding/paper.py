"""Folding a net in three dimensions, from nothing but its hinges and their angles.

Space has the first panel's x to the right, its y down, and z running away from its printed side.
"""

import math


def minus(a, b):
    return tuple(p - q for p, q in zip(a, b, strict=True))


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def _turned(point, hinge, degrees):
    """Rodrigues' rotation about a hinge, which takes the panel beyond it towards +z."""
    start, end = ((*corner, 0) for corner in hinge)
    axis = [part / math.dist(start, end) for part in minus(start, end)]
    arm, cos, sin = minus(point, start), *(f(math.radians(degrees)) for f in (math.cos, math.sin))
    parts = zip(start, arm, cross(axis, arm), axis, strict=True)
    return tuple(s + a * cos + c * sin + k * dot(axis, arm) * (1 - cos) for s, a, c, k in parts)


class Model:
    """A net, folded."""

    def __init__(self, net):
        self.panels = {panel.name: panel for panel in net.panels}

    def at(self, name, point):
        """Where a point of the flat net goes, with its panel."""
        panel, spot = self.panels[name], (*point, 0)
        while panel.parent:
            spot = _turned(spot, panel.hinge, panel.bend)
            panel = self.panels[panel.parent]
        return tuple(round(part, 6) + 0.0 for part in spot)

    def corners(self, name):
        return [self.at(name, corner) for corner in self.panels[name].box.corners]

    def outline(self, name):
        return [self.at(name, corner) for corner in self.panels[name].outline]

    def direction(self, name, across, down):
        moved = minus(self.at(name, (across, down)), self.at(name, (0, 0)))
        return tuple(round(part, 4) + 0.0 for part in moved)

    def up(self, name):
        """Which way the top of a panel's art points."""
        turn = math.radians(self.panels[name].turn)
        return self.direction(name, math.sin(turn), -math.cos(turn))

    def facing(self, name):
        """Which way its printed side looks."""
        return cross(self.direction(name, 0, 1), self.direction(name, 1, 0))

    def lies_within(self, name, other):
        """Whether a panel lies flat against another, inside its edges."""
        origin, below, beside, _ = self.corners(other)
        for point in self.outline(name):
            arm = minus(point, origin)
            if abs(dot(arm, self.facing(other))) > 0.01:
                return False
            for edge in (minus(below, origin), minus(beside, origin)):
                if not -1e-4 <= dot(arm, edge) / dot(edge, edge) <= 1 + 1e-4:
                    return False
        return True
