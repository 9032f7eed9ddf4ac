"""Reads AArch64 instructions, scalable ones at a given vector length."""

import re
from functools import partial

from .model import Code, Instruction, Names, Role, UnreadableError
from .objdump import Flow, Line, Route, decode_all, follow
from .steps import code_of

OPERAND = re.compile(r"\{[^}]*\}|\[[^]]*\]!?|[^,\s][^,]*")
ELEMENT_BYTES = {"b": 1, "h": 2, "s": 4, "d": 8, "q": 16, "w": 4, "x": 8}
FLAGS = "flags"
# FDOT of 8-bit floats into 32-bit sums, which objdump knows only from version 2.43.
FP8_DOT, FP8_DOT_MASK = 0x0E00FC00, 0xBFE0FC00

LANE_BY_LANE = {
    "fmul": Role.PRODUCT,
    "mul": Role.PRODUCT,
    "fadd": Role.SUM,
    "add": Role.SUM,
    "fdiv": Role.DIVIDE,
    "udiv": Role.DIVIDE,
    "fsqrt": Role.ROOT,
}
ACCUMULATES = re.compile(r"f?mla|fmlal|(s|bf|f)dot|(s|bf)mmla|(s|bf|f)mopa|movk")


def spell_fp8_dot(text: str) -> str:
    match = re.match(r"\.inst\s+0x([0-9a-f]{8})", text)
    if not match or (word := int(match[1], 16)) & FP8_DOT_MASK != FP8_DOT:
        return text
    sums, factors = ("4s", "16b") if word >> 30 & 1 else ("2s", "8b")
    total, a, b = (word >> shift & 31 for shift in (0, 5, 16))
    return f"fdot\tv{total}.{sums}, v{a}.{factors}, v{b}.{factors}"


def names(operand: str) -> Names:
    """Of whole registers. An address has its offset too."""
    if operand.startswith("["):
        words = re.findall(r"[^][,!\s]+", operand)
        return tuple(name for word in words for name in names(word))
    if match := re.match(r"\{?(za\d|p\d+)", operand):
        return (match[1],)
    if match := re.match(r"\{?([vzqdshb]|[wx])(\d+)\b", operand):
        return (("x" if match[1] in "wx" else "v") + match[2],)
    return (operand,)


def shape(operand: str, vector_bytes: int) -> tuple[int, int]:
    """The lanes, and the bytes of each."""
    if match := re.fullmatch(r"v\d+\.(\d+)([bhsd])", operand):
        return int(match[1]), ELEMENT_BYTES[match[2]]
    if match := re.fullmatch(r"za?\d+\.([bhsd])", operand):
        return vector_bytes // ELEMENT_BYTES[match[1]], ELEMENT_BYTES[match[1]]
    return 1, ELEMENT_BYTES.get(operand[0], 0)


def arithmetic(opcode: str, results: int, factors: int) -> tuple[Role, int]:
    """From the lanes of the result and of a factor. A product counts once until a sum joins it."""
    if opcode in ("fmla", "mla", "fmlal", "fmadd", "madd"):
        return Role.MULTIPLY_ADD, 2 * results
    if opcode in ("sdot", "bfdot", "fdot"):
        return Role.MULTIPLY_ADD, 2 * factors
    if opcode in ("smmla", "bfmmla"):  # each element meets two columns
        return Role.MATRIX, 2 * factors * 2
    if opcode in ("smopa", "bfmopa", "fmopa"):  # and here every column of the tile
        return Role.MATRIX, 2 * factors * results
    return (LANE_BY_LANE[opcode], results) if opcode in LANE_BY_LANE else (Role.OTHER, 0)


def transfer(opcode: str, operands: list[str]) -> Instruction:
    at = next(place for place, operand in enumerate(operands) if operand.startswith("["))
    data = tuple(names(item)[0] for item in operands[:at] if not item.startswith("p"))
    address = tuple(name for operand in operands[at:] for name in names(operand))
    is_store = opcode.startswith("st")
    # A slot of the stack counts as a register: to spill a chain is not to store it.
    if address[0] == "sp":
        slots = tuple(f"{operands[at]} {index}" for index in range(len(data)))
        return Instruction(opcode, Role.MOVE, *((slots, data) if is_store else (data, slots)))
    stepped = address[:1] if at + 1 < len(operands) or operands[at].endswith("!") else ()
    if is_store:
        return Instruction(opcode, Role.GLOBAL_STORE, stepped, data + address)
    return Instruction(opcode, Role.GLOBAL_LOAD, data + stepped, address)


def decode(text: str, vector_bytes: int) -> Line:
    opcode, _, rest = re.split(r"\s*(?://|<)", spell_fp8_dot(text))[0].partition("\t")
    operands = [operand.strip() for operand in OPERAND.findall(rest)]
    if opcode == "ret":
        return Line(Instruction(opcode, Role.EFFECT, (), ()), flow=Flow.RETURN)
    if re.fullmatch(r"b|b\.\w+|[ct]bn?z", opcode):
        read = names(operands[0]) if len(operands) > 1 else (FLAGS,)
        flow = Flow.JUMP if opcode == "b" else Flow.BRANCH
        return Line(Instruction(opcode, Role.EFFECT, (), read), 0, flow, int(operands[-1], 16))
    if opcode in (".inst", "udf", "bl", "blr", "br"):
        return Line(Instruction(" ".join(text.split()), Role.UNKNOWN, (), ()))
    if not operands:
        return Line(Instruction(opcode, Role.OTHER, (), ()))
    if opcode.startswith(("ld", "st")) and any(item.startswith("[") for item in operands):
        return Line(transfer(opcode, operands))

    first = names(operands[0])
    others = tuple(name for operand in operands[1:] for name in names(operand))
    if opcode in ("mov", "fmov") and len(operands) == 2 and "[" not in rest:
        return Line(Instruction(opcode, Role.MOVE, first, others))
    if opcode in ("cmp", "cmn", "tst", "fcmp"):
        return Line(Instruction(opcode, Role.OTHER, (FLAGS,), first + others))
    if opcode == "ptrue" and operands[0].endswith(".b") and others in ((), ("all",)):
        opcode = "ptrue all"
    lanes, element = shape(operands[0], vector_bytes)
    role, amount = arithmetic(opcode, lanes, shape(operands[-1], vector_bytes)[0])
    if ACCUMULATES.fullmatch(opcode) or "[" in operands[0]:
        others += first
    results = first + (FLAGS,) * (opcode in ("subs", "adds", "ands"))
    return Line(Instruction(opcode, role, results, others, amount), lanes * element)


def require_every_lane(route: Route) -> None:
    before, trip = ([line.instruction for line in part] for part in route[:2])
    writers = {result: item.opcode for item in before for result in item.results}
    # Twice, as a trip may narrow a predicate for the next one.
    for item in trip * 2:
        for name in item.sources:
            if re.fullmatch(r"p\d+", name) and writers.get(name) != "ptrue all":
                raise UnreadableError(f"{name} may leave lanes out of {item.opcode}")
        writers.update(dict.fromkeys(item.results, item.opcode))


def parse(text: str, vector_bytes: int) -> Code:
    route = follow(decode_all(text, partial(decode, vector_bytes=vector_bytes)))
    require_every_lane(route)
    return code_of(route)
