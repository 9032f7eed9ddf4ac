"""Runs code on symbols. Values get equal numbers where a compiler could prove them equal."""

from collections.abc import Hashable
from dataclasses import dataclass

from .model import Code, Instruction, Names


@dataclass(frozen=True, slots=True)
class Operands:
    factors: frozenset[tuple[Hashable, ...]]  # unordered, as x * a is a * x
    everything: tuple[Hashable, ...]


class Machine:
    def __init__(self) -> None:
        self._held: dict[str, Hashable] = {}
        self._numbers: dict[Hashable, int] = {}

    def _read(self, names: Names) -> tuple[Hashable, ...]:
        return tuple([self._held.get(name, name) for name in names])

    def run(self, instructions: list[Instruction]) -> dict[int, Operands]:
        seen = {}
        for place, instruction in enumerate(instructions):
            sources = self._read(instruction.sources)
            if instruction.factors:
                seen[place] = Operands(frozenset(map(self._read, instruction.factors)), sources)
            if instruction.copies:
                self._held.update(zip(instruction.results, sources, strict=True))
                continue
            # A multiply-add has several spellings, such as one for each pipe that runs it.
            operation = instruction.role if instruction.factors else instruction.opcode
            number = self._numbers.setdefault((operation, sources), len(self._numbers))
            for index, result in enumerate(instruction.results):
                self._held[result] = (number, index)
        return seen


def operands_of_two_trips(code: Code) -> tuple[dict[int, Operands], dict[int, Operands]]:
    """The second and third, since a compiler may prepare the first before the loop."""
    machine = Machine()
    machine.run(code.before)
    first = machine.run(code.trip)
    return (machine.run(code.trip), machine.run(code.trip)) if code.loops else ({}, first)
