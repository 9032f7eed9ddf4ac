"""Compiles the C headers as C99 and lists what a program built with them relies on."""

import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from debug_info import KEYWORDS, Entry, read_entries, spell

# From "field clpeak_test.name" to "8 char const*", and so on.
Facts = dict[str, str]

# These are compiled into a program whole, and need nothing of the library but what the rest give.
INLINE_ONLY = {"half.h", "clblast.h"}
STRICT_C99 = ("-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Wstrict-prototypes", "-Werror")
EVERY_TYPE = ("-gdwarf-4", "-fno-eliminate-unused-debug-types")
# Not a name before "(*", which is the result of a callback.
FUNCTION = re.compile(r"\b(clpeak_\w+)\s*\((?!\s*\*)")
MACRO = re.compile(r"^#define (CLPEAK_\w+)\b(.*\S)", re.MULTILINE)


def compile_c(source: str, include: Path, *options: str) -> str:
    command = [os.environ.get("CC", "cc"), *STRICT_C99, f"-I{include}", *options, "-xc", "-"]
    return subprocess.check_output(command, input=source, text=True)


def entry_facts(entry: Entry) -> Facts:
    if entry.tag == "enumerator" and entry.name.startswith("CLPEAK_"):
        return {f"constant {entry.name}": str(entry.number("const_value"))}
    if entry.tag == "variable" and entry.name.startswith("address_of_") and entry.type:
        return {f"function {entry.name.removeprefix('address_of_')}": spell(entry.type.type)}
    if not entry.name.startswith("clpeak_"):
        return {}
    if entry.tag == "typedef":
        return {f"typedef {entry.name}": spell(entry.type)}
    if entry.tag not in KEYWORDS or "declaration" in entry.attributes:
        return {}
    facts = {f"size {entry.name}": str(entry.number("byte_size"))}
    for member in entry.children:
        if "bit_size" in member.attributes:
            raise ValueError(f"{entry.name}.{member.name} is a bit field, whose layout varies")
        if member.tag == "member":
            offset = member.attributes.get("data_member_location", "0")
            facts[f"field {entry.name}.{member.name}"] = f"{int(offset, 0)} {spell(member.type)}"
    return facts


def read_headers(include: Path) -> Facts:
    found = {header.name for header in include.glob("clpeak/*.h")}
    names = ["clpeak.h", *sorted(found - INLINE_ONLY)]
    source = "".join(f"#include <clpeak/{name}>\n" for name in names)
    macros = MACRO.findall(compile_c(source, include, "-E", "-dM"))
    facts = {f"macro {name}": text.strip() for name, text in macros}
    # A function that is only declared leaves no debug information.
    for name in set(FUNCTION.findall(compile_c(source, include, "-E", "-P"))):
        source += f"__typeof__({name})* address_of_{name};\n"
    with TemporaryDirectory() as scratch:
        compiled = Path(scratch, "headers.o")
        compile_c(source, include, *EVERY_TYPE, "-c", "-o", str(compiled))
        for entry in read_entries(compiled):
            facts |= entry_facts(entry)
    return facts
