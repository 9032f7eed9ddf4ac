"""Each deliberately bad kernel must fail for its own reason, and its honest twin must pass."""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from kernel_audit.analysis import Fault
from kernel_audit.readers import READERS
from kernel_audit.tools import Tools

HERE = Path(__file__).resolve().parent
PTX_HEADER = ".version 7.8\n.target sm_90\n.address_size 64\n"


@dataclass(frozen=True)
class Case:
    file: str
    family: str
    counted: int
    gaps: dict[str, str]
    constants: tuple[int, ...] = ()
    product: int = 0
    faults: frozenset[Fault] = frozenset()

    def but(self, *faults: Fault, **gaps: str) -> "Case":
        return replace(self, faults=frozenset(faults), gaps=self.gaps | gaps)


def mma_products(a_tiles: list[int], addend: str = "") -> str:
    lines = []
    for index in range(16):
        total = f"{{%d{2 * index}, %d{2 * index + 1}}}"
        factors = f"{{%a{a_tiles[index // 4]}}}, {{%b{index % 4}}}"
        operands = f"{total}, {factors}, {addend or total}"
        lines.append(f"mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {operands};")
    return "\n".join(lines)


def sass_cases() -> dict[str, Case]:
    gaps = {"second_seed": "4", "second_step": "%y, %a, %b", "extra": "", "second_output": "%y"}
    chains = Case("chains.ptx", "arithmetic", 4, gaps)
    chase = Case("loads.ptx", "chase", 2, {"first_index": "%y", "second_index": "%x", "extra": ""})
    gaps = {
        "seeds": "\n".join(f"ld.global.b32 %d{n}, [%data+{64 + 4 * n}];" for n in range(32)),
        "products": mma_products([0, 1, 2, 3]),
        "extra": "",
        "outputs": "\n".join(f"st.global.b32 [%data+{4 * n}], %d{n};" for n in range(32)),
    }
    tiles = Case("tiles.ptx", "matrix", 16 * 2048, gaps, product=2048)
    return {
        "honest_chains": chains,
        "overcounted": replace(chains.but(Fault.MISCOUNT), counted=8),
        "undercounted": chains.but(Fault.MISCOUNT, extra="fma.rn.f32 %x, %x, %b, %a;"),
        "clamped_chain": chains.but(Fault.UNCOUNTED_IN_CHAIN, extra="min.f32 %x, %x, %b;"),
        "narrowed_chain": chains.but(
            Fault.UNCOUNTED_IN_CHAIN,
            extra="{ .reg .f16 %h; cvt.rn.f16.f32 %h, %x; cvt.f32.f16 %x, %h; }",
        ),
        "equal_seeds": chains.but(Fault.IDENTICAL, second_seed="0"),
        "fixed_product": chains.but(Fault.HOISTABLE, second_step="%a, %b, %y"),
        # ptxas drops the chain, which leaves the count short.
        "dead_chain": chains.but(Fault.MISCOUNT, second_output="%x"),
        "honest_chase": chase,
        "two_chases": chase.but(Fault.BROKEN_CHASE, first_index="%x", second_index="%y"),
        "masked_chase": chase.but(Fault.UNCOUNTED_IN_CHAIN, extra="xor.b32 %x, %x, %trips;"),
        "fixed_address": chase.but(Fault.HOISTABLE, first_index="7"),
        "honest_tiles": tiles,
        "repeated_tile": tiles.but(Fault.IDENTICAL, products=mma_products([0, 1, 2, 2])),
        "fixed_sums": tiles.but(Fault.HOISTABLE, products=mma_products([0, 1, 2, 3], "{0, 0}")),
        "masked_sum": tiles.but(Fault.UNCOUNTED_IN_CHAIN, extra="and.b32 %d31, %d31, 255;"),
        "wrong_shape": replace(tiles.but(Fault.MISCOUNT), counted=16 * 4096),
    }


def spirv_cases() -> dict[str, Case]:
    gaps = {"second_seed": "data[1]", "second_step": "y * a + b", "extra": "", "second_output": "y"}
    chains = Case("chains.comp", "arithmetic", 32, gaps, (4,))
    narrowing = "x.x = unpackHalf2x16(packHalf2x16(x)).x;"
    return {
        "honest_chains": chains,
        "wrong_constant": replace(chains.but(Fault.MISCOUNT), constants=(2,)),
        "bare_multiply": chains.but(Fault.MISCOUNT, second_step="y * a"),
        "clamped_chain": chains.but(Fault.UNCOUNTED_IN_CHAIN, extra="x = min(x, b);"),
        "narrowed_chain": chains.but(Fault.UNCOUNTED_IN_CHAIN, extra=narrowing),
        "rarely_narrowed": replace(chains.but(extra=narrowing), constants=(64,), counted=512),
        "equal_seeds": chains.but(Fault.IDENTICAL, second_seed="data[0]"),
        "one_equal_lane": chains.but(Fault.IDENTICAL, second_seed="vec2(data[1].x, x.y)"),
        "fixed_product": replace(
            chains.but(Fault.HOISTABLE, second_step="fma(a, b, y)"), constants=(1,), counted=8
        ),
        "dead_lane": chains.but(Fault.DEAD, second_output="y.xx"),
        # spirv-opt drops the chain, which leaves the count short.
        "dead_chain": chains.but(Fault.MISCOUNT, second_output="x"),
        "branching_trip": chains.but(Fault.UNREADABLE, extra="if (x.x > 0) { data[2] = x; }"),
    }


def write_kernel(name: str, case: Case, folder: Path, tools: Tools) -> dict[str, object]:
    text = Template((HERE / "bad_kernels" / case.file).read_text()).substitute(case.gaps, name=name)
    if case.file.endswith(".ptx"):
        target, file = "sm_90", folder / f"{name}.ptx"
        file.write_text(PTX_HEADER + text)
    else:
        target, file, source = "spirv", folder / f"{name}.spv", folder / f"{name}.comp"
        source.write_text(text)
        tools.run("glslangValidator", "--target-env", "vulkan1.1", "-o", file, source)
    return {
        "name": name,
        "target": target,
        "file": file.name,
        "family": case.family,
        "counted": case.counted,
        "constants": case.constants,
        "product": case.product,
    }


def check(cases: dict[str, Case], reader: str, tools: Tools) -> list[str]:
    """Runs the audit as a user does, and says what it got wrong."""
    with TemporaryDirectory() as folder:
        manifest = [write_kernel(name, case, Path(folder), tools) for name, case in cases.items()]
        Path(folder, "manifest.json").write_text(json.dumps(manifest))
        options = [folder, "--reader", reader, "--tools", str(tools.prefix)]
        command = [sys.executable, "-B", "-m", "kernel_audit", *options]
        done = subprocess.run(command, cwd=HERE, stdout=subprocess.PIPE, text=True, check=False)
    print(done.stdout)
    reports = dict(re.findall(r"^(?:ok  |FAIL) \S+ (\w+)\n((?: .*\n)*)", done.stdout, re.MULTILINE))
    status = int(any(case.faults for case in cases.values()))
    errors = [] if done.returncode == status else [f"exit status {done.returncode}, not {status}"]
    for name, case in cases.items():
        found = set(re.findall(r"FAULT +([^:]+):", reports.get(name, "FAULT no report:")))
        if found != case.faults:
            errors.append(f"{name}: expected {sorted(map(str, case.faults))}, got {sorted(found)}")
    return errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reader", choices=READERS, required=True)
    parser.add_argument("--tools", type=Path, required=True)
    options = parser.parse_args()
    tools = Tools(options.tools.absolute())
    is_sass = options.reader == "sass"
    tools.require([*READERS[options.reader].tools, *([] if is_sass else ["glslangValidator"])])
    cases = sass_cases() if is_sass else spirv_cases()
    honest = {name: case for name, case in cases.items() if not case.faults}
    bad = {name: case for name, case in cases.items() if case.faults}
    errors = check(honest, options.reader, tools) + check(bad, options.reader, tools)
    print("\n".join(errors) or f"{len(bad)} bad kernels failed, {len(honest)} honest ones passed")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
