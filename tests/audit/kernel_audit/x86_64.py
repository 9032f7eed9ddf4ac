"""Reads x86-64 instructions in Intel's syntax."""

import re
from dataclasses import replace
from itertools import pairwise

from .amx import TILE_ROW_BYTES, TILE_ROWS, require_full_tiles
from .model import Code, Instruction, Names, Role
from .objdump import Flow, Line, decode_all, follow
from .steps import code_of

PREFIXES = re.compile(r"^(?:(?:\{e?vex\}|data16|cs|ds|rex\S*) +)+")
VECTOR_BYTES = {"xmm": 16, "ymm": 32, "zmm": 64}
ELEMENT_BYTES = {"h": 2, "s": 4, "d": 8}
FLAGS = "flags"

FLOAT_ROLES = {
    "fmadd": Role.MULTIPLY_ADD,
    "mul": Role.PRODUCT,
    "add": Role.SUM,
    "div": Role.DIVIDE,
    "sqrt": Role.ROOT,
}
# The role, and how many of the register's bytes go to one product or sum.
PACKED = {
    "pmulld": (Role.PRODUCT, 4),
    "pmuludq": (Role.PRODUCT, 8),
    "pmaddwd": (Role.PRODUCT, 2),
    "paddd": (Role.SUM, 4),
    "pdpbusd": (Role.MULTIPLY_ADD, 1),
    "pdpwssd": (Role.MULTIPLY_ADD, 2),
    "dpbf16ps": (Role.MULTIPLY_ADD, 2),
}
TILE_ELEMENT_BYTES = {"tdpbssd": 1, "tdpbf16ps": 2, "tdpfp16ps": 2}
GENERAL = {"imul": Role.PRODUCT, "add": Role.SUM, "lea": Role.SUM}
SHUFFLES = ("pshufd", "shufps", "psrlq", "punpckldq")
MOVES = re.compile(r"v?mov(|[au]p[sd]|s[sd]|dq[au]\d*|[dq])|tile(load|store)d")
OVERWRITES = re.compile(r"v.*|lea|sqrt..|pshuf.*|cvt.*|pop|tilezero")
LEAVES_FLAGS = re.compile(r"lea|push|pop|not|mov.*")


def register(word: str) -> tuple[str, int] | None:
    """The name of the whole register, and the bytes of this part of it."""
    if match := re.fullmatch(r"([xyz]mm)(\d+)", word):
        return f"v{match[2]}", VECTOR_BYTES[match[1]]
    if match := re.fullmatch(r"(r\d+)([dwb]?)", word):
        return match[1], {"": 8, "d": 4, "w": 2, "b": 1}[match[2]]
    if match := re.fullmatch(r"([re]?)([a-d]x|[sd]i|[sb]p)", word):
        return f"r{match[2]}", {"r": 8, "e": 4, "": 2}[match[1]]
    return (word, TILE_ROWS * TILE_ROW_BYTES) if re.fullmatch(r"tmm\d", word) else None


def is_memory(operand: str) -> bool:
    """A slot of the stack counts as a register: to spill a chain is not to store it."""
    return "[" in operand and "[rsp" not in operand


def names(operand: str) -> Names:
    if "[" not in operand:
        return ((register(operand) or (operand, 0))[0],)
    address = operand[operand.index("[") :]
    if not is_memory(operand):
        return (address,)
    return (
        *[found[0] for word in re.findall(r"\w+", address) if (found := register(word))],
        address,
    )


def arithmetic(opcode: str, operands: list[str], width: int) -> tuple[Role, int, int]:
    """The role, the work and the bytes written. A product counts once until a sum joins it."""
    stem = opcode.removeprefix("v")
    if match := re.fullmatch(r"(fmadd|mul|add|div|sqrt)(?:132|213|231)?([ps])([hsd])", stem):
        role, element = FLOAT_ROLES[match[1]], ELEMENT_BYTES[match[3]]
        width = width if match[2] == "p" else element
    elif stem in PACKED:
        role, element = PACKED[stem]
    elif opcode in TILE_ELEMENT_BYTES:
        sums = TILE_ROWS * TILE_ROW_BYTES // 4
        return Role.MATRIX, 2 * sums * TILE_ROW_BYTES // TILE_ELEMENT_BYTES[opcode], width
    elif opcode in GENERAL and len(operands) > 1:
        return GENERAL[opcode], 1, width
    else:
        return Role.SHUFFLE if opcode in SHUFFLES else Role.OTHER, 0, width
    return role, width // element * (2 if role is Role.MULTIPLY_ADD else 1), width


def transfer(opcode: str, to: str, source: str) -> Instruction:
    if is_memory(to):
        return Instruction(opcode, Role.GLOBAL_STORE, (), names(source) + names(to))
    role = Role.GLOBAL_LOAD if is_memory(source) else Role.MOVE
    return Instruction(opcode, role, names(to), names(source))


def decode(text: str) -> Line:
    opcode, _, rest = PREFIXES.sub("", re.split(r" *[#<]", text)[0]).partition(" ")
    operands = [operand.strip() for operand in rest.split(",") if operand.strip()]
    if opcode == "nop" or (opcode, operands) == ("xchg", ["ax", "ax"]):
        return Line(Instruction("nop", Role.OTHER, (), ()))
    if opcode == "ret":
        return Line(Instruction(opcode, Role.EFFECT, (), ()), flow=Flow.RETURN)
    if opcode.startswith("j") and re.fullmatch(r"[0-9a-f]+", operands[0]):
        flow, read = (Flow.JUMP, ()) if opcode == "jmp" else (Flow.BRANCH, (FLAGS,))
        return Line(Instruction(opcode, Role.EFFECT, (), read), 0, flow, int(operands[0], 16))
    # A mask may leave lanes out.
    if opcode in ("(bad)", "call", "jmp") or "{k" in rest:
        return Line(Instruction(text.strip(), Role.UNKNOWN, (), ()))
    if not operands:
        return Line(Instruction(opcode, Role.OTHER, (), ()))
    if MOVES.fullmatch(opcode) and len(operands) == 2:
        return Line(transfer(opcode, *operands))

    first = names(operands[0])
    others = tuple(name for operand in operands[1:] for name in names(operand))
    width = (register(operands[0]) or ("", 0))[1]
    if opcode == "div":
        halves = ("rax", "rdx")
        return Line(Instruction(opcode, Role.DIVIDE, halves, halves + first, 1), width)
    if opcode in ("cmp", "test"):
        return Line(Instruction(opcode, Role.OTHER, (FLAGS,), first + others))
    if is_memory(operands[0]) and others:
        return Line(Instruction(opcode, Role.GLOBAL_STORE, (), others + first))
    role, amount, width = arithmetic(opcode, operands, width)
    if opcode == "lea":
        others = (*others[:-1], re.sub(r"\b[re]\w+", "", others[-1]))
    if role is Role.MULTIPLY_ADD or not OVERWRITES.fullmatch(opcode):
        others += first
    if re.fullmatch(r"v?p?xor(p[sd])?", opcode) and len(set(others)) == 1:
        others = ("0",)
    sets_flags = first[0].startswith("r") and not LEAVES_FLAGS.fullmatch(opcode)
    results = () if opcode == "push" else first + (FLAGS,) * sets_flags
    return Line(Instruction(opcode, role, results, others, amount), width)


def take_wide_divisions(lines: dict[int, Line]) -> None:
    """Clang divides in 32 bits where both operands fit. A kernel's dividend never does."""
    for earlier, address in pairwise(lines):
        shift, line = lines[earlier].instruction, lines[address]
        if shift.opcode == "shr" and "0x20" in shift.sources:
            if line.instruction.opcode == "je":
                lines[address] = replace(line, flow=Flow.ON)
            elif line.instruction.opcode == "jne":
                lines[address] = replace(line, flow=Flow.JUMP)


def parse(text: str) -> Code:
    require_full_tiles(text)
    lines = decode_all(text, decode)
    take_wide_divisions(lines)
    return code_of(follow(lines))
