"""Joins the instructions of a CPU's unfused steps: one does the work, the others are its parts."""

from collections.abc import Iterator
from dataclasses import replace

from .model import Code, Instruction, Role, UnreadableError
from .objdump import Line, Route

FIRST_OF = {Role.SUM: Role.DIVIDE, Role.PRODUCT: Role.ROOT}  # a / x + b, and sqrt(x) * a


class Steps:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.trip = [line.instruction for line in lines]
        self.feeders: list[list[int]] = []
        self.taken: set[int] = set()
        writers: dict[str, int] = {}
        for place, instruction in enumerate(self.trip):
            self.feeders.append([writers[name] for name in instruction.sources if name in writers])
            writers.update(dict.fromkeys(instruction.results, place))

    def paths(self, place: int, through: tuple[Role, ...]) -> Iterator[list[int]]:
        """Every way back from an instruction that passes only these roles, earliest first."""
        for feeder in self.feeders[place]:
            yield [feeder]
            if self.trip[feeder].role in through:
                yield from ([*path, feeder] for path in self.paths(feeder, through))

    def paths_from(self, role: Role, place: int, *through: Role) -> list[list[int]]:
        return [
            path
            for path in self.paths(place, through)
            if self.trip[path[0]].role is role
            and path[0] not in self.taken
            and self.lines[path[0]].width <= self.lines[place].width
        ]

    def join(self, work: int, parts: set[int]) -> None:
        self.taken.add(work)
        for part in parts - {work}:
            self.trip[part] = replace(self.trip[part], role=Role.PART, amount=0)

    def join_products(self, total: int) -> None:
        paths = self.paths_from(Role.PRODUCT, total, Role.MOVE)[:1]
        # SSE2 multiplies four lanes as two pairs, with shuffles before and after.
        halves = self.paths_from(Role.PRODUCT, total, Role.MOVE, Role.SHUFFLE)
        if not paths and [self.trip[path[0]].opcode for path in halves] == ["pmuludq"] * 2:
            paths = halves
        products = {path[0] for path in paths}
        parts = {place for path in paths for place in path}
        if len(products) == 2:
            around = (Role.MOVE, Role.SHUFFLE)
            leads = [path[0] for product in products for path in self.paths(product, around)]
            parts |= {place for place in leads if self.trip[place].role in around}
        if products:
            amount = 2 * sum(self.trip[product].amount for product in products)
            self.trip[total] = replace(self.trip[total], role=Role.MULTIPLY_ADD, amount=amount)
            self.join(total, parts)

    def joined(self) -> list[Instruction]:
        for place, line in enumerate(self.lines):
            role = line.instruction.role
            if role in FIRST_OF and (paths := self.paths_from(FIRST_OF[role], place, Role.MOVE)):
                self.join(paths[0][0], {*paths[0], place})
            elif role is Role.SUM:
                self.join_products(place)
        work = (Role.MULTIPLY_ADD, Role.MATRIX, Role.DIVIDE, Role.ROOT)
        return [replace(it, factors=(it.sources,)) if it.role in work else it for it in self.trip]


def code_of(route: Route) -> Code:
    before, trip, after = ([line.instruction for line in part] for part in route)
    if not trip:
        return Code([], before, [], loops=False)
    if unknown := [item.opcode for item in trip if item.role is Role.UNKNOWN]:
        raise UnreadableError(f"a trip holds {unknown[0]}")
    return Code(before, Steps(route[1]).joined(), after)
