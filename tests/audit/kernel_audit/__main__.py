"""Audits the kernels in a folder. Exits with 1 on a fault, 2 on bad input and 77 on a skip."""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Hashable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from .analysis import Audit, Fault, audit
from .manifest import Kernel, read_manifest
from .model import UnreadableError
from .readers import READERS
from .report import describe
from .tools import Tools


def audit_batch(reader_name: str, tools: Tools, kernels: list[Kernel]) -> list[Audit]:
    reader = READERS[reader_name]
    try:
        with TemporaryDirectory() as scratch:
            texts = reader.disassemble(kernels, tools, Path(scratch))
    except (UnreadableError, OSError) as error:
        return [Audit(kernel, {Fault.UNREADABLE: str(error)}) for kernel in kernels]
    audits = []
    for kernel, text in zip(kernels, texts, strict=True):
        try:
            audits.append(audit(kernel, reader.parse(text, kernel.vector_bytes)))
        except UnreadableError as error:
            audits.append(Audit(kernel, {Fault.UNREADABLE: str(error)}))
    return audits


def main() -> int:
    parser = argparse.ArgumentParser(prog="kernel_audit", description=__doc__)
    parser.add_argument("folder", type=Path, help="as written by an exporter")
    parser.add_argument("--reader", choices=READERS, required=True)
    parser.add_argument("--tools", type=Path, default=Path(".tools"), help="a prefix to try first")
    parser.add_argument("--only", default="", help="a regular expression for 'TARGET NAME'")
    parser.add_argument("--quiet", action="store_true", help="describe only kernels that fail")
    options = parser.parse_args()
    reader = READERS[options.reader]
    tools = Tools(options.tools)
    tools.require(reader.tools)

    batches: dict[Hashable, list[Kernel]] = defaultdict(list)
    try:
        wanted = re.compile(options.only)
        for kernel in read_manifest(options.folder):
            label = f"{kernel.target} {kernel.name}"
            if kernel.file.suffix == reader.suffix and wanted.search(label):
                batches[reader.batch_of(kernel)].append(kernel)
    except (OSError, ValueError, KeyError, re.error) as error:
        parser.error(f"cannot choose the kernels: {type(error).__name__}: {error}")
    if not batches:
        parser.error("no kernel matches")

    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(audit_batch, options.reader, tools), batches.values())
        audits = [result for batch in results for result in batch]
    for result in audits:
        if result.faults or not options.quiet:
            print(describe(result))
    failed = sum(bool(result.faults) for result in audits)
    print(f"{len(audits)} kernels audited, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
