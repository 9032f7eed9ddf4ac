"""Which instructions of a trip feed which. An instruction is known by its place in the trip."""

from collections.abc import Iterable

from .model import Code, Instruction, Role


def names_needed_by(instructions: list[Instruction]) -> set[str]:
    needed: set[str] = set()
    for instruction in reversed(instructions):
        used = needed.intersection(instruction.results)
        needed -= used
        if instruction.copies:
            pairs = zip(instruction.results, instruction.sources, strict=True)
            needed.update(source for result, source in pairs if result in used)
        elif used or instruction.has_effect:
            needed.update(instruction.sources)
    return needed


def reach(starts: Iterable[int], edges: list[set[int]]) -> set[int]:
    seen = set(starts)
    pending = list(seen)
    while pending:
        found = edges[pending.pop()] - seen
        seen |= found
        pending.extend(found)
    return seen


class Dataflow:
    def __init__(self, code: Code) -> None:
        # A name leads to the instruction that wrote it, or to a name that the trip began with.
        self._origins: dict[str, int | str] = {}
        inputs: list[list[int | str]] = []
        for place, instruction in enumerate(code.trip):
            sources = [self._origins.get(name, name) for name in instruction.sources]
            if instruction.role is Role.ALIAS:
                self._origins.update(zip(instruction.results, sources, strict=True))
                sources = []
            else:
                self._origins.update(dict.fromkeys(instruction.results, place))
            inputs.append(sources)

        self._same_trip = [{item for item in items if isinstance(item, int)} for items in inputs]
        self._producers = [
            self._writers(items) if code.loops else direct
            for items, direct in zip(inputs, self._same_trip, strict=True)
        ]
        self._consumers: list[set[int]] = [set() for _ in code.trip]
        for place, producers in enumerate(self._producers):
            for producer in producers:
                self._consumers[producer].add(place)

        effects = {place for place, item in enumerate(code.trip) if item.has_effect}
        self.live = reach(effects | self._writers(names_needed_by(code.after)), self._producers)

    def _writers(self, origins: Iterable[int | str]) -> set[int]:
        """Follows names back into earlier trips."""
        writers = set()
        for origin in origins:
            seen = set()
            while isinstance(origin, str) and origin not in seen:
                seen.add(origin)
                origin = self._origins.get(origin, origin)
            if isinstance(origin, int):
                writers.add(origin)
        return writers

    def between(self, work: set[int]) -> set[int]:
        """What waits for some of the work, and is waited for by some, in this trip or the next."""
        return (reach(work, self._consumers) & reach(work, self._producers)) - work

    def separate_chains(self, work: set[int]) -> int:
        """How many groups of the work there are that never wait for each other."""
        groups: list[set[int]] = []
        for place in work:
            group = reach([place], self._producers) & work
            met = [other for other in groups if other & group]
            groups = [other for other in groups if other not in met] + [group.union(*met)]
        return len(groups)

    def longest_chain(self, work: set[int]) -> int:
        depths: list[int] = []
        for place, producers in enumerate(self._same_trip):
            depths.append(max((depths[item] for item in producers), default=0) + (place in work))
        return max(depths, default=0)
