"""Reads a CPU's machine code: cuts kernels out of objdump's text, and follows each to its loop."""

import platform
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from .dataflow import reach
from .manifest import Kernel
from .model import Instruction, Role, UnreadableError
from .tools import Tools

LONGEST_KERNEL = 0x4000  # in bytes
FUNCTION = re.compile(r"^([0-9a-f]+) <.*>:$", re.MULTILINE)
INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\t(.*)$", re.MULTILINE)
WORK = (Role.MULTIPLY_ADD, Role.MATRIX, Role.PRODUCT, Role.DIVIDE, Role.ROOT)


class Flow(Enum):
    ON = auto()
    JUMP = auto()
    BRANCH = auto()
    RETURN = auto()


@dataclass(frozen=True)
class Line:
    instruction: Instruction
    width: int = 0  # the bytes that arithmetic writes
    flow: Flow = Flow.ON
    target: int = 0  # an address


Route = tuple[list[Line], list[Line], list[Line]]  # before the loop, a trip, and after


def binutil(architecture: str, name: str) -> str:
    return name if platform.machine() == architecture else f"{architecture}-linux-gnu-{name}"


def batch_of(kernel: Kernel) -> Path:
    return kernel.file


def disassemble(kernels: list[Kernel], tools: Tools, _scratch: Path) -> list[str]:
    architecture = kernels[0].target
    addresses = [kernel.address for kernel in kernels]
    text = tools.run(
        binutil(architecture, "objdump"),
        "--disassemble",
        "--no-show-raw-insn",
        *(["-Mintel"] if architecture == "x86_64" else []),
        f"--start-address={min(addresses)}",
        f"--stop-address={max(addresses) + LONGEST_KERNEL}",
        kernels[0].file,
    )
    pieces = FUNCTION.split(text)
    functions = {int(at, 16): body for at, body in zip(pieces[1::2], pieces[2::2], strict=True)}
    if missing := [kernel.name for kernel in kernels if kernel.address not in functions]:
        raise UnreadableError(f"no function starts where {missing[0]} should")
    return [functions[address] for address in addresses]


def decode_all(text: str, decode: Callable[[str], Line]) -> dict[int, Line]:
    return {int(address, 16): decode(line) for address, line in INSTRUCTION.findall(text)}


def successors_of(lines: dict[int, Line]) -> list[list[int]]:
    """By place. Where there are two, the first is the one that follows in the text."""
    places = {address: place for place, address in enumerate(lines)}
    successors = []
    for place, line in enumerate(lines.values()):
        falls = line.flow in (Flow.ON, Flow.BRANCH) and place + 1 < len(lines)
        ahead = [place + 1] if falls else []
        if line.flow in (Flow.JUMP, Flow.BRANCH):
            if line.target not in places:
                raise UnreadableError(f"{line.instruction.opcode} leaves the kernel")
            ahead.append(places[line.target])
        successors.append(ahead)
    return successors


def follow(function: dict[int, Line]) -> Route:
    """Takes the way that leads to work, until it comes round. The trip is empty if it does not."""
    lines = list(function.values())
    successors = successors_of(function)
    predecessors: list[set[int]] = [set() for _ in lines]
    for place, ahead in enumerate(successors):
        for successor in ahead:
            predecessors[successor].add(place)
    work = {place for place, line in enumerate(lines) if line.instruction.role in WORK}
    leads_to_work = reach(work, predecessors)

    def walk(place: int) -> tuple[list[int], list[int]]:
        path: list[int] = []
        while place not in path:
            path.append(place)
            if not successors[place]:
                return path, []
            place = max(successors[place], key=lambda ahead: ahead in leads_to_work)
        return path[: path.index(place)], path[path.index(place) :]

    before, trip = walk(0)
    after: list[int] = []
    if trip:
        forks = [place for place in trip if len(successors[place]) > 1]
        exits = [
            ahead for fork in forks for ahead in successors[fork] if ahead not in leads_to_work
        ]
        if len(forks) != 1 or len(exits) != 1 or work & set(trip[trip.index(forks[0]) :]):
            raise UnreadableError("a trip may skip work or repeat it")
        after = walk(exits[0])[0]

    def without_padding(places: list[int]) -> list[Line]:
        return [lines[place] for place in places if lines[place].instruction.opcode != "nop"]

    return without_padding(before), without_padding(trip), without_padding(after)
