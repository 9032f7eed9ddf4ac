"""Reads AMD's machine code: finds the timed loop in a code object's disassembly."""

import re
from dataclasses import replace
from pathlib import Path

from .amdgpu_instructions import decode
from .manifest import Kernel
from .model import Code, Instruction, Role, UnreadableError
from .tools import Tools

OBJDUMP = "llvm-objdump-22"
LABEL = re.compile(r"<(L\d+)>:")
BRANCH = re.compile(r"s_c?branch\w* (L\d+)")
PAUSES = ("s_nop", "s_wait", "s_delay_alu", "s_clause", "s_code_end", "...")


def disassemble(kernels: list[Kernel], tools: Tools, _scratch: Path) -> list[str]:
    options = ["--disassemble", "--symbolize-operands", "--no-leading-addr"]
    text = tools.run(OBJDUMP, *options, kernels[0].file)
    pieces = re.split(r"^<([a-z]\w+)>:$", text, flags=re.MULTILINE)
    functions = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    if missing := [kernel.name for kernel in kernels if kernel.name not in functions]:
        raise UnreadableError(f"no kernel is named {missing[0]}")
    return [functions[kernel.name] for kernel in kernels]


def join_wide_products(trip: list[Instruction]) -> list[Instruction]:
    """A 64-bit multiply-add is a widening one, with two products added to its upper half."""
    joined = list(trip)
    writers: dict[str, int] = {}
    for place, instruction in enumerate(trip):
        feeders = {writers[name] for name in instruction.sources if name in writers}
        writers.update(dict.fromkeys(instruction.results, place))
        crosses = [feeder for feeder in feeders if trip[feeder].opcode == "v_mul_lo_u32"]
        wide = [feeder for feeder in feeders if trip[feeder].opcode.endswith("u64_u32")]
        if instruction.opcode == "v_add3_u32" and (len(crosses), len(wide)) == (2, 1):
            for part in (place, *crosses):
                joined[part] = replace(trip[part], role=Role.PART)
    return joined


def parse(text: str) -> Code:
    lines: list[str] = []
    labels: dict[str, int] = {}
    loop = None
    for line in (line.partition("//")[0].strip() for line in text.splitlines()):
        if label := LABEL.fullmatch(line):
            labels[label[1]] = len(lines)
        elif line and not line.startswith(PAUSES):
            # Set-up loops come first. Other branches back return from the case of no trips, and
            # pass over further branches.
            if (branch := BRANCH.match(line)) and branch[1] in labels:
                start = labels[branch[1]]
                if not any(BRANCH.match(inner) or inner == "s_endpgm" for inner in lines[start:]):
                    loop = start, len(lines) + 1
            lines.append(line)

    in_halves = any(re.search(r"\bv\d+\.h\b", line) for line in lines)

    def decoded(part: list[str]) -> list[Instruction]:
        return [one for line in part for one in decode(line, in_halves)]

    if loop is None:
        return Code([], decoded(lines), [], loops=False)
    start, end = loop
    if masked := [line for line in lines[start:end] if "exec" in line or "cmpx" in line]:
        raise UnreadableError(f"a trip may skip work: {masked[0]}")
    # What zeroes the sums for the case of no trips may follow the loop, and is jumped over.
    after = lines[end:]
    if after and (jump := BRANCH.match(after[0])) and after[0].startswith("s_branch"):
        after = lines[labels[jump[1]] :]
    return Code(
        decoded(lines[:start]), join_wide_products(decoded(lines[start:end])), decoded(after)
    )
