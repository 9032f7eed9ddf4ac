"""What SPIR-V instructions read, write and do.

A value is named in pieces of 16 bits, so that shuffles and bit casts only rename, and arithmetic
on a vector becomes one instruction for each lane.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .model import Instruction, Names, Role, UnreadableError

MEMORY_LOADS = {
    "Workgroup": Role.LOCAL_LOAD,
    "StorageBuffer": Role.GLOBAL_LOAD,
    "Uniform": Role.GLOBAL_LOAD,
}
EFFECTS = {"OpBranchConditional", "OpSwitch", "OpControlBarrier", "OpCooperativeMatrixStoreKHR"}
# For each addition, the products that a driver fuses with it, and the operations of the pair.
FUSED = {"OpFAdd": {"OpFMul": 2}, "OpIAdd": {"OpIMul": 2, "OpSDot": 8}}
LANEWISE = re.compile(r"Fma|Op[FI](Add|Sub|Mul)|Op[FSU]Convert|OpConvert\w+|OpBitwise\w+")
DECLARATION = re.compile(r"OpType\w+|OpVariable|OpConstant|OpUndef")
CONVERSION = re.compile(r"Convert|Quantize|[Pp]ack|Bitcast")


class Statement(NamedTuple):
    result: str
    opcode: str
    operands: list[str]


class Decoder:
    def __init__(self, statements: list[Statement]) -> None:
        self._definitions = {item.result: item for item in statements if item.result}
        self._names: dict[str, Names] = {}
        self._products: dict[Names, Instruction] = {}

    def _type_of(self, value: str) -> Statement:
        return self._definitions[self._definitions[value].operands[0]]

    def _layout(self, kind: Statement) -> tuple[int, int]:
        """Lanes, and the bits of each. What has no lanes is one piece."""
        if kind.opcode == "OpTypeVector":
            return int(kind.operands[1]), self._layout(self._definitions[kind.operands[0]])[1]
        return 1, int(kind.operands[0]) if kind.opcode in ("OpTypeInt", "OpTypeFloat") else 16

    def _pieces(self, name: str, kind: Statement) -> Names:
        lanes, bits = self._layout(kind)
        return tuple([f"{name}.{piece}" for piece in range(lanes * max(bits // 16, 1))])

    def _is_value(self, word: str) -> bool:
        item = self._definitions.get(word)
        return item is not None and bool(item.operands) and self._is_type(item.operands[0])

    def _is_type(self, word: str) -> bool:
        return word in self._definitions and self._definitions[word].opcode.startswith("OpType")

    def names(self, value: str) -> Names:
        if value not in self._names:
            is_value = self._is_value(value)
            self._names[value] = self._pieces(value, self._type_of(value)) if is_value else (value,)
        return self._names[value]

    def _flat(self, values: list[str]) -> Names:
        return tuple([name for value in values for name in self.names(value)])

    def _lanes(self, value: str) -> list[Names]:
        names = self.names(value)
        step = len(names) // self._layout(self._type_of(value))[0]
        return [names[first : first + step] for first in range(0, len(names), step)]

    def _constant(self, value: str) -> int:
        definition = self._definitions[value]
        if definition.opcode != "OpConstant":
            raise UnreadableError(f"{value} was not frozen to a constant")
        return int(definition.operands[1])

    def _renaming(self, item: Statement) -> Names | None:
        inputs = item.operands[1:]
        match item.opcode:
            case "OpBitcast" | "OpCopyObject" | "OpCompositeConstruct" | "OpConstantComposite":
                names = self._flat(inputs)
                return names if len(names) == len(self.names(item.result)) else None
            case "OpCompositeExtract" if self._type_of(inputs[0]).opcode == "OpTypeVector":
                return self._lanes(inputs[0])[int(inputs[1])]
            case "OpCompositeInsert" if self._type_of(inputs[1]).opcode == "OpTypeVector":
                lanes = self._lanes(inputs[1])
                lanes[int(inputs[2])] = self.names(inputs[0])
                return sum(lanes, ())
            case "OpVectorShuffle":
                lanes = self._lanes(inputs[0]) + self._lanes(inputs[1])
                # An index out of range leaves the lane undefined, so any will do.
                return sum((lanes[int(index) % len(lanes)] for index in inputs[2:]), ())
        return None

    def _access(self, item: Statement) -> Instruction:
        loads = item.opcode == "OpLoad"
        pointer, value = (item.operands[1], item.result) if loads else item.operands[:2]
        storage, pointee = self._type_of(pointer).operands
        data, address = self.names(value), self.names(pointer)
        if storage == "Function":
            if self._definitions[pointer].opcode != "OpVariable":
                raise UnreadableError("a private array is indexed at run time")
            held = self._pieces(f"*{pointer}", self._definitions[pointee])
            return Instruction(item.opcode, Role.ALIAS, *((data, held) if loads else (held, data)))
        lanes, bits = self._layout(self._definitions[pointee])
        size = lanes * bits // 8
        if loads:
            role = MEMORY_LOADS.get(storage, Role.OTHER)
            return Instruction(item.opcode, role, data, address, size, (address,))
        role = Role.GLOBAL_STORE if MEMORY_LOADS.get(storage) is Role.GLOBAL_LOAD else Role.EFFECT
        return Instruction(item.opcode, role, (), address + data, size, (address,))

    def _matrix(self, item: Statement) -> Instruction:
        a, b, addend = item.operands[1:4]
        m, k = map(self._constant, self._type_of(a).operands[2:4])
        n = self._constant(self._type_of(b).operands[3])
        results, sources = self.names(item.result), self._flat([a, b, addend])
        factors = (self.names(a), self.names(b))
        return Instruction(item.opcode, Role.MATRIX, results, sources, 2 * m * n * k, factors)

    def _scalar(self, opcode: str, result: Names, inputs: list[Names]) -> Instruction:
        sources = sum(inputs, ())
        if opcode == "Fma":
            return Instruction(opcode, Role.MULTIPLY_ADD, result, sources, 2, tuple(inputs[:2]))
        if opcode in FUSED:
            for term, addend in (inputs, inputs[::-1]):
                product = self._products.get(term)
                if product and (amount := FUSED[opcode].get(product.opcode)):
                    name, sources = f"{product.opcode}+{opcode}", product.sources + addend
                    role = Role.MULTIPLY_ADD
                    return Instruction(name, role, result, sources, amount, product.factors)
        if any(opcode in products for products in FUSED.values()):
            product = Instruction(opcode, Role.OTHER, result, sources, factors=tuple(inputs[:2]))
            self._products[result] = product
            return product
        if opcode.endswith("AccessChain"):
            return Instruction(opcode, Role.ADDRESS, result, sources)
        role = Role.CONVERSION if CONVERSION.search(opcode) else Role.OTHER
        return Instruction(opcode, role, result, sources)

    def _decode(self, item: Statement) -> Iterator[Instruction]:
        if item.opcode in ("OpLoad", "OpStore"):
            yield self._access(item)
        elif item.opcode in EFFECTS:
            yield Instruction(item.opcode, Role.EFFECT, (), self._flat(item.operands))
        elif not self._is_value(item.result) or DECLARATION.fullmatch(item.opcode):
            return
        elif (names := self._renaming(item)) is not None:
            self._names[item.result] = names
        elif item.opcode == "OpCooperativeMatrixMulAddKHR":
            yield self._matrix(item)
        elif item.opcode == "OpImageFetch":
            lanes, bits = self._layout(self._type_of(item.result))
            texel, place = self.names(item.result), self._flat(item.operands[1:])
            size = lanes * bits // 8
            yield Instruction(item.opcode, Role.IMAGE_LOAD, texel, place, size, (place,))
        else:
            opcode, inputs = item.opcode, item.operands[1:]
            if opcode == "OpExtInst":
                opcode, inputs = inputs[1], inputs[2:]
            if LANEWISE.fullmatch(opcode):
                for result, *terms in zip(*map(self._lanes, [item.result, *inputs]), strict=True):
                    yield self._scalar(opcode, result, terms)
            else:
                yield self._scalar(opcode, self.names(item.result), list(map(self.names, inputs)))

    def decode(self, statements: list[Statement]) -> list[Instruction]:
        return [instruction for item in statements for instruction in self._decode(item)]
