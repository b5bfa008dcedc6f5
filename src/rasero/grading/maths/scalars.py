"""Compare formulas whose value is one number."""

from fractions import Fraction
from functools import partial

from rasero.grading.maths.arithmetic import Calculator, NoValue, Point, Value
from rasero.grading.maths.points import points_for
from rasero.grading.maths.regions import infinite_sign
from rasero.grading.maths.tree import CannotTell, Node, call, difference, number, quotient

MIN_POINTS = 3


class Scalars(Calculator):
    def equal(self, a: Node, b: Node) -> bool:
        """Says whether two formulas agree at every point at which both have a value.

        Where neither is real they may differ, as x√x and √(x³) do, if they agree at enough real points.
        """
        if infinite_sign(a) or infinite_sign(b):
            return infinite_sign(a) == infinite_sign(b)
        both = Node("list", (a, b))
        real, unreal = 0, []
        for point in points_for(both):
            try:
                agree, outside = self.precisely(partial(self._at, a, b, point))
            except NoValue:
                continue
            if outside:
                unreal.append(agree)
            elif agree:
                real += 1
            else:
                return False
        needed = MIN_POINTS if both.symbols() else 1
        if real >= needed:
            return True
        if not all(unreal):
            return False
        if real + len(unreal) < needed:
            raise CannotTell
        return True

    def _at(self, a: Node, b: Node, point: Point) -> tuple[bool, bool]:
        values, outside = [], []
        for node in (a, b):
            self.left_the_reals = False
            values.append(self.value(node, point))
            outside.append(self.left_the_reals)
        return not self.add(values[0], -values[1]), all(outside)

    def proportional(self, a: Node, b: Node, positive: bool) -> bool:
        """Says whether one formula is the other times a constant that is not zero."""
        for point in points_for(Node("list", (a, b))):
            try:
                factor = self.precisely(partial(self._factor, a, b, point))
            except NoValue:
                continue
            if factor and not self.left_the_reals:
                if positive and (factor.imag or factor < 0):
                    return False
                return self.equal(a, Node("multiply", (b, _fixed(quotient(a, b), point))))
        return False

    def _factor(self, a: Node, b: Node, point: Point) -> Value:
        self.left_the_reals = False
        return self.value(quotient(a, b), point)

    def compare(self, a: Node, b: Node) -> int:
        """Orders two constants, either of which may be infinite."""
        if infinite_sign(a) or infinite_sign(b):
            return infinite_sign(a) - infinite_sign(b)
        return self.precisely(lambda: self.order(self.value(a, {}), self.value(b, {})))

    def within(self, value: Node, centre: Node, width: Fraction, relative: bool) -> bool:
        allowed = Node("multiply", (number(width), call("abs", centre))) if relative else number(width)
        return self.compare(call("abs", difference(value, centre)), allowed) <= 0


def _fixed(node: Node, point: Point) -> Node:
    if node.op == "symbol":
        return number(point[node.text])
    return node._replace(parts=tuple(_fixed(part, point) for part in node.parts))
