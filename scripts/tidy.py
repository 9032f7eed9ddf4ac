"""Runs clang-tidy on sources, joining those that share a folder and a compile command.

clang-tidy spends most of its time parsing headers, which a joined file reads once. The
texts are joined, not included, as some checks see only the main file. A joined file can only
acquit: a source with a finding in it, which may be a mere clash of names, is linted again alone.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
# Another source's use of the name would hide that the declaration is unused.
USING_DECLARATION = re.compile(rb"^using (?!namespace |enum )[^=;]*;", re.MULTILINE)
ERROR = re.compile(r"^(.+?):(\d+):\d+: error: ", re.MULTILINE)


@dataclass(frozen=True)
class Command:
    """How a folder's sources are compiled, less the names of the input and the output."""

    folder: Path
    suffix: str
    directory: str
    arguments: tuple[str, ...]


def read_commands(build: Path) -> dict[Path, list[Command]]:
    commands = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_bytes()):
        source = Path(entry["file"]).resolve()
        words = shlex.split(entry["command"])
        arguments = tuple(words[: words.index("-o")])
        commands[source].append(
            Command(source.parent, source.suffix, entry["directory"], arguments)
        )
    return commands


def can_join(source: Path) -> bool:
    folders = source.relative_to(ROOT).parents[:-1]
    has_own_checks = any((ROOT / folder / ".clang-tidy").exists() for folder in folders)
    return not has_own_checks and not USING_DECLARATION.search(source.read_bytes())


def join(sources: list[Path], joined: Path) -> list[Path]:
    """Returns the source of each line written."""
    lines: list[bytes] = []
    origins: list[Path] = []
    for index, source in enumerate(sources):
        # A definition makes readability-duplicate-include forget what it has seen.
        own = [b"#define CLPEAK_JOINED_%d" % index, *source.read_bytes().splitlines()]
        lines += own
        origins += [source] * len(own)
    joined.write_bytes(b"\n".join(lines) + b"\n")
    return origins


@dataclass(frozen=True)
class Linter:
    program: list[str]
    build: Path

    def findings(self, *arguments: str | Path) -> str:
        done = subprocess.run(
            [*self.program, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        return "" if done.returncode == 0 else done.stdout or f"status {done.returncode}"

    def suspects(self, command: Command, sources: list[Path]) -> tuple[set[Path], bool]:
        """Returns the sources with findings when joined, and whether they compiled."""
        with TemporaryDirectory(dir=self.build) as scratch:
            joined = Path(scratch, f"joined{command.suffix}")
            origins = join(sources, joined)
            # .clang-tidy makes warnings errors. As the compiler's, they would silence later ones.
            flags = [*command.arguments, "-Wno-error", f"-iquote{command.folder}"]
            entry = {
                "directory": command.directory,
                "file": str(joined),
                "arguments": [*flags, "-c", str(joined)],
            }
            Path(scratch, "compile_commands.json").write_text(json.dumps([entry]))
            findings = self.findings(f"--config-file={ROOT}/.clang-tidy", "-p", scratch, joined)
        if not findings:
            return set(), True
        places = ERROR.findall(findings)
        if {file for file, _ in places} != {str(joined)}:  # in a header, or a crash
            return set(sources), False
        suspects = {origins[int(line) - 1] for _, line in places}
        return suspects, "[clang-diagnostic-error]" not in findings

    def is_clean(self, command: Command | None, sources: list[Path]) -> bool:
        alone: list[Path] = []
        while command and len(sources) > 1:
            suspects, compiled = self.suspects(command, sources)
            alone += sorted(suspects)
            # A compiler's error can hide other findings, so the rest are joined again.
            sources = [] if compiled else [source for source in sources if source not in suspects]
        clean = True
        for source in alone + sources:
            if findings := self.findings("-p", self.build, source):
                print(findings, flush=True)
                clean = False
        if clean and alone:
            names = " ".join(str(source.relative_to(ROOT)) for source in alone)
            print(f"clean, but slower to lint for a name that a neighbour has too: {names}")
        return clean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of compile_commands.json")
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--analyze", action="store_true", help="add clang's static analyzer")
    options = parser.parse_args()
    checks = ["--checks=clang-analyzer-*"] if options.analyze else []
    linter = Linter(["clang-tidy-22", "--quiet", *checks], options.build.resolve())

    commands = read_commands(linter.build)
    groups: dict[Command, list[Path]] = defaultdict(list)
    jobs: list[tuple[Command | None, list[Path]]] = []
    for source in map(Path.resolve, options.sources):
        # The analyzer skips a function as an entry point once it has followed a call into it.
        if not options.analyze and len(commands[source]) == 1 and can_join(source):
            groups[commands[source][0]].append(source)
        else:
            jobs.append((None, [source]))
    jobs += groups.items()
    # The longest first, so that no core is left with one at the end.
    jobs.sort(key=lambda job: -sum(source.stat().st_size for source in job[1]))
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = list(pool.map(lambda job: linter.is_clean(*job), jobs))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
