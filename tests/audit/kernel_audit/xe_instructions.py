"""What each of Intel's Xe instructions reads, writes and does. A name is a word of a register."""

import re
from dataclasses import dataclass

from .model import Instruction, Names, Role, UnreadableError

LINE = re.compile(
    r"\s*(?:\((?P<predicate>[^)]*)\))?\s*(?P<opcode>[a-z][\w.&|^~()]*)\s*"
    r"(?:\((?P<channels>\d+)\|M(?P<first>\d+)\))?\s*"
    r"(?:\(\w+\)(?P<sets>f\d\.\d))?(?P<operands>[^{/]*)"
)
REGISTER = re.compile(r"\b(r|acc)(\d+)(?:\.(\d+))?(?:<([\d;,]+)>)?(?::(\w+))?")
BITS = {"s4": 4, "u4": 4, "b": 8, "ub": 8, "w": 16, "uw": 16, "hf": 16, "bf": 16}
BITS |= {"d": 32, "ud": 32, "f": 32, "tf32": 32, "q": 64, "uq": 64, "df": 64}
OPERATIONS = {"mad": 2, "dp4a": 8}

# Of a message to the load/store cache.
LOADS = (0, 2)
STORES = (4, 6)
SCRATCH_ADDRESSING = 2


@dataclass(frozen=True)
class Line:
    opcode: str
    channels: int
    first_channel: int
    operands: tuple[str, ...]
    flag: Names  # that it depends on
    sets: Names


def split_line(row: str) -> Line | None:
    found = LINE.match(row)
    if not found:
        return None
    return Line(
        found["opcode"],
        int(found["channels"] or 1),
        int(found["first"] or 0),
        tuple(found["operands"].split()),
        tuple(re.findall(r"f\d\.\d", found["predicate"] or "")),
        (found["sets"],) if found["sets"] else (),
    )


def bits_of(operand: str) -> int:
    kind = operand.rpartition(":")[2]
    if kind not in BITS:
        raise UnreadableError(f"an operand has an unknown type: {operand}")
    return BITS[kind]


def block(operand: str, size: int, register_bytes: int) -> Names:
    """So many bytes from the start of a register."""
    found = REGISTER.search(operand)
    first = int(found[2]) * register_bytes // 4 if found else 0
    return tuple(f"r{word}" for word in range(first, first + size // 4)) if found else ()


def region(operand: str, channels: int, register_bytes: int) -> Names:
    """Of an operand with strides: <vertical;width,horizontal>, or a shorter form of that."""
    found = REGISTER.search(operand)
    if not found or not found[4]:
        return () if operand.startswith("null") else (operand,)
    size = bits_of(operand) // 8
    strides = [int(number) for number in re.split("[;,]", found[4])]
    if len(strides) == 3:
        vertical, width, horizontal = strides
    elif len(strides) == 2 and strides[1]:
        vertical, width, horizontal = strides[1], 1, 0
    else:
        vertical, width, horizontal = strides[0], 1, 0
    start = int(found[2]) * register_bytes + int(found[3] or 0) * size
    places = (lane // width * vertical + lane % width * horizontal for lane in range(channels))
    words = ((start + place * size + part) // 4 for place in places for part in range(0, size, 4))
    return tuple(f"{found[1]}{word}" for word in dict.fromkeys(words))


def decode_product(line: Line, register_bytes: int) -> Instruction:
    """dpas.DEPTHxROWS: each channel is a column, and each step of depth takes a word of it."""
    depth, rows = map(int, line.opcode.partition(".")[2].split("x"))
    result, addend, b, a = line.operands
    k = depth * 32 // max(bits_of(a), bits_of(b))
    b_tile = block(b, line.channels * k * bits_of(b) // 8, register_bytes)
    a_tile = block(a, rows * k * bits_of(a) // 8, register_bytes)
    sums = rows * line.channels * bits_of(result) // 8
    return Instruction(
        f"{line.opcode}.{a.rpartition(':')[2]}",
        Role.MATRIX,
        block(result, sums, register_bytes),
        block(addend, sums, register_bytes) + b_tile + a_tile,
        2 * rows * line.channels * k,
        (a_tile, b_tile),
    )


def decode_message(line: Line, register_bytes: int) -> Instruction:
    """Its descriptor holds the operation, and the registers that are sent and that come back."""
    result, address, data, _, descriptor = line.operands[:5]
    bits = int(descriptor, 16) if descriptor.startswith("0x") else -1
    received, sent = (
        (bits >> 20 & 31) * register_bytes,
        int(data.partition(":")[2]) * register_bytes,
    )
    addresses = block(address, (bits >> 25 & 15) * register_bytes, register_bytes)
    unit = line.opcode.partition(".")[2]
    is_plain = unit in ("ugm", "slm") and bits >> 29 & 3 != SCRATCH_ADDRESSING
    if unit == "smpl":
        role, size = Role.IMAGE_LOAD, received
    elif is_plain and bits & 63 in LOADS:
        role, size = Role.LOCAL_LOAD if unit == "slm" else Role.GLOBAL_LOAD, received
    elif is_plain and bits & 63 in STORES:
        role, size = Role.EFFECT if unit == "slm" else Role.GLOBAL_STORE, sent
    else:
        role, size = Role.UNKNOWN, 0
    # A single channel fetches the kernel's arguments.
    if line.channels == 1 and role is not Role.UNKNOWN:
        role, size = Role.EFFECT, 0
    return Instruction(
        line.opcode,
        role,
        block(result, received, register_bytes),
        addresses + block(data, sent, register_bytes) + line.flag,
        0 if role is Role.EFFECT else size // line.channels,
        ((*addresses, line.operands[3]),) if size else (),
    )


def decode(line: Line, register_bytes: int) -> Instruction:
    if line.opcode.startswith("dpas."):
        return decode_product(line, register_bytes)
    if line.opcode.startswith("send"):
        return decode_message(line, register_bytes)
    if not line.operands or re.fullmatch(r"L\d+", line.operands[0]):
        return Instruction(line.opcode, Role.EFFECT, (), line.flag)
    results, *inputs = (region(operand, line.channels, register_bytes) for operand in line.operands)
    sources = tuple(name for names in inputs for name in names)
    opcode = f"{line.opcode}.{line.operands[0].rpartition(':')[2]}"
    if line.opcode in OPERATIONS and line.channels > 1:
        amount = OPERATIONS[line.opcode]
        return Instruction(opcode, Role.MULTIPLY_ADD, results, sources, amount, tuple(inputs[1:]))
    if line.opcode == "mov" and not line.flag and not line.sets and len(results) == len(sources):
        is_copy = len({operand.rpartition(":")[2] for operand in line.operands}) == 1
        return Instruction(opcode, Role.MOVE if is_copy else Role.CONVERSION, results, sources)
    # These take the low half of a product from the accumulator.
    implied = ("acc0",) if line.opcode in ("mach", "macl") else ()
    kept = results + line.flag if line.flag else ()
    return Instruction(opcode, Role.OTHER, results + line.sets, sources + implied + kept)
