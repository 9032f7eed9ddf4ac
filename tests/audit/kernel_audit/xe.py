"""Reads Intel's machine code: compiles with ocloc, and finds the timed loop in the disassembly."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .manifest import Kernel
from .model import Code, Instruction, Role, UnreadableError
from .tools import Tools
from .xe_instructions import Line, decode, split_line

REGISTER_BYTES = {"acm-g10": 32, "pvc": 64}
BRANCHES = ("jmpi", "goto", "while", "if", "else", "break", "cont", "call")


def disassemble_one(kernel: Kernel, tools: Tools, scratch: Path) -> str:
    """A target of 'pvc/opencl' has OpenCL C for pvc, and one of 'pvc' SPIR-V."""
    device, _, is_source = kernel.target.partition("/")
    language = ("-options", "-cl-mad-enable") if is_source else ("-spirv_input",)
    output = ("-out_dir", scratch, "-output", "binary", "-output_no_suffix")
    tools.run("ocloc", "-q", "-file", kernel.file, "-device", device, *language, *output)
    binary = next(file for file in (scratch / "binary.bin", scratch / "binary") if file.exists())
    # ocloc opens its disassembler by a name that only the development package has.
    for library in sorted(Path("/usr/lib").glob("*/libiga64.so.*"))[:1]:
        (scratch / "libiga64.so").symlink_to(library)
    ocloc = (f"LD_LIBRARY_PATH={scratch}", tools.find("ocloc") or "ocloc")
    tools.run(
        "env", *ocloc, "disasm", "-file", binary, "-device", device, "-dump", scratch / "dump"
    )
    listings = list((scratch / "dump").glob(f"*{kernel.name}*.asm"))
    if len(listings) != 1:
        raise UnreadableError(f"ocloc disassembled no kernel named {kernel.name}")
    return f"{REGISTER_BYTES[device]}\n{listings[0].read_text()}"


def disassemble(kernels: list[Kernel], tools: Tools, scratch: Path) -> list[str]:
    return [disassemble_one(kernel, tools, scratch) for kernel in kernels]


def for_one_work_item(lines: list[Line], code: list[Instruction]) -> list[Instruction]:
    """A thread runs several work-items, and an instruction may serve only some. The first one's
    instructions are the work, and the others must have as many."""
    counts: Counter[tuple[Role, int]] = Counter()
    kept = []
    for line, instruction in zip(lines, code, strict=True):
        if instruction.amount and instruction.role is not Role.MATRIX:
            for channel in range(line.first_channel, line.first_channel + line.channels):
                counts[instruction.role, channel] += instruction.amount
            if line.first_channel > 0:
                kept.append(replace(instruction, role=Role.PART, amount=0, factors=()))
                continue
        kept.append(instruction)
    if any(amount != counts[role, 0] for (role, _), amount in counts.items()):
        raise UnreadableError("the work-items of a thread do different amounts of work")
    return kept


def path_from(place: int, lines: list[Line], labels: dict[str, int]) -> Iterator[int]:
    """Passes over what a jump does, such as the code for a loop of no trips."""
    while place < len(lines):
        yield place
        line = lines[place]
        jumps = line.opcode in ("goto", "jmpi") and not line.flag
        place = max(place + 1, labels.get(line.operands[-1], 0) if jumps else 0)


def parse(text: str) -> Code:
    register_bytes, *rows = text.splitlines()
    lines: list[Line] = []
    labels: dict[str, int] = {}
    loop = None
    for row in rows:
        if label := re.match(r"(L\d+):", row):
            labels[label[1]] = len(lines)
        elif (line := split_line(row)) and not line.opcode.startswith(("nop", "sync")):
            # Set-up loops come first.
            if starts := [labels[name] for name in line.operands if name in labels]:
                loop = starts[0], len(lines) + 1
            lines.append(line)
    code = [decode(line, int(register_bytes)) for line in lines]
    if loop is None:
        return Code([], for_one_work_item(lines, code), [], loops=False)
    start, end = loop
    for line, instruction in zip(lines[start : end - 1], code[start:], strict=False):
        # A branch out of the loop ends it, where one within it could pass work by.
        inside = any(start <= labels.get(name, -1) < end for name in line.operands)
        if (inside and line.opcode.startswith(BRANCHES)) or (line.flag and instruction.amount):
            raise UnreadableError(f"a trip may skip work: {line.opcode}")
        if instruction.role is Role.UNKNOWN:
            raise UnreadableError(f"a trip spills, or sends an unknown message: {line.opcode}")
    after = [code[place] for place in path_from(end, lines, labels)]
    return Code(code[:start], for_one_work_item(lines[start:end], code[start:end]), after)
