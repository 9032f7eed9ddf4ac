"""Reads SPIR-V: freezes the constants, unrolls as a driver would, and finds the timed loop."""

from array import array
from pathlib import Path

from .manifest import Kernel
from .model import Code, Instruction, Role, UnreadableError
from .spirv_instructions import Decoder, Statement
from .tools import Tools

HEADER_WORDS = 5
OP_EXTENSION = 10

# None of these merges or hoists work, and the last sweep of dead code is left to the audit.
PASSES = (
    "--freeze-spec-const",
    "--fold-spec-const-op-composite",
    "--eliminate-dead-branches",
    "--merge-return",
    "--inline-entry-points-exhaustive",
    "--eliminate-dead-functions",
    "--eliminate-local-single-block",
    "--convert-local-access-chains",
    "--ssa-rewrite",
    "--ccp",
    "--eliminate-dead-branches",
    "--eliminate-dead-code-aggressive",
    "--merge-blocks",
    "--loop-unroll",
    "--simplify-instructions",
    "--eliminate-dead-branches",
    "--merge-blocks",
    "--scalar-replacement=0",
    "--convert-local-access-chains",
)


def without_extensions(module: bytes) -> bytes:
    """spirv-opt leaves a module as it is if it declares an extension newer than the passes."""
    words = array("I", module)
    kept, place = words[:HEADER_WORDS], HEADER_WORDS
    while place < len(words):
        length, opcode = divmod(words[place], 1 << 16)
        if length == 0:
            raise UnreadableError("not a SPIR-V module")
        if opcode != OP_EXTENSION:
            kept += words[place : place + length]
        place += length
    return kept.tobytes()


def disassemble(kernels: list[Kernel], tools: Tools, scratch: Path) -> list[str]:
    plain, frozen = scratch / "plain.spv", scratch / "frozen.spv"
    texts = []
    for kernel in kernels:
        values = " ".join(f"{number}:{value}" for number, value in enumerate(kernel.constants))
        freeze = f"--set-spec-const-default-value={values}"
        plain.write_bytes(without_extensions(kernel.file.read_bytes()))
        tools.run("spirv-opt", "--skip-validation", freeze, *PASSES, plain, "-o", frozen)
        texts.append(tools.run("spirv-dis", "--raw-id", "--no-indent", "--no-header", frozen))
    return texts


def split(line: str) -> Statement:
    words = line.split()
    if words[0].startswith("%"):
        return Statement(words[0], words[2], words[3:])
    return Statement("", words[0], words[1:])


def timed_loop(statements: list[Statement]) -> tuple[int, int] | None:
    """Set-up loops come first, so it is the last."""
    merges = [place for place, item in enumerate(statements) if item.opcode == "OpLoopMerge"]
    if not merges:
        return None
    labels = {
        item.result: place for place, item in enumerate(statements) if item.opcode == "OpLabel"
    }
    start = max(place for place in labels.values() if place < merges[-1])
    end = labels[statements[merges[-1]].operands[0]]
    if any(labels[statements[merge].operands[0]] > start for merge in merges[:-1]):
        raise UnreadableError("a loop in the trip was not unrolled")
    branches = ("OpBranchConditional", "OpSwitch")
    if sum(item.opcode in branches for item in statements[start:end]) != 1:
        raise UnreadableError("a trip may skip work: it has a branch")
    return start, end


def parse(text: str) -> Code:
    statements = [split(line) for line in text.splitlines() if line.strip()]
    decoder = Decoder(statements)
    loop = timed_loop(statements)
    if loop is None:
        return Code([], decoder.decode(statements), [], loops=False)
    start, end = loop
    blocks = {item.result for item in statements[start:end] if item.opcode == "OpLabel"}
    phis = [item for item in statements[start:end] if item.opcode == "OpPhi"]

    def assign_phis(from_inside: bool) -> Instruction:
        results: list[str] = []
        sources: list[str] = []
        for phi in phis:
            for value, block in zip(phi.operands[1::2], phi.operands[2::2], strict=True):
                if (block in blocks) == from_inside:
                    results += decoder.names(phi.result)
                    sources += decoder.names(value)
        return Instruction("OpPhi", Role.ALIAS, tuple(results), tuple(sources))

    before = decoder.decode(statements[:start])
    trip = decoder.decode([item for item in statements[start:end] if item.opcode != "OpPhi"])
    after = decoder.decode(statements[end:])
    return Code([*before, assign_phis(False)], [*trip, assign_phis(True)], after)
