"""Reads the tree of an object file's DWARF entries from readelf, and spells their C types."""

import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

ENTRY = re.compile(r" *<(\d+)><([0-9a-f]+)>: Abbrev Number: \d+ \(DW_TAG_(\w+)\)")
ATTRIBUTE = re.compile(r" *<[0-9a-f]+> +DW_AT_(\w+) *: (?:\(indirect.*?\): )?(.*)")
KEYWORDS = {"structure_type": "struct", "union_type": "union", "enumeration_type": "enum"}


@dataclass
class Entry:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Entry"] = field(default_factory=list)
    type: "Entry | None" = None

    @property
    def name(self) -> str:
        return self.attributes.get("name", "")

    def number(self, attribute: str) -> int:
        return int(self.attributes[attribute], 0)


def read_entries(object_file: Path) -> list[Entry]:
    dump = subprocess.check_output(
        ["readelf", "--debug-dump=info", object_file], text=True, env=os.environ | {"LC_ALL": "C"}
    )
    entries: dict[int, Entry] = {}
    ancestors: list[Entry] = []
    for line in dump.splitlines():
        if match := ENTRY.match(line):
            entry = entries[int(match[2], 16)] = Entry(match[3])
            del ancestors[int(match[1]) :]
            if ancestors:
                ancestors[-1].children.append(entry)
            ancestors.append(entry)
        elif match := ATTRIBUTE.match(line):
            ancestors[-1].attributes[match[1]] = match[2].strip()
    for entry in entries.values():
        if reference := entry.attributes.get("type"):
            entry.type = entries[int(reference.strip("<>"), 16)]
    return list(entries.values())


def spell(entry: Entry | None) -> str:
    """Qualifiers follow what they qualify, so that every type has one spelling."""
    if entry is None:
        return "void"
    match entry.tag:
        case "base_type" | "typedef":
            return entry.name
        case "pointer_type":
            return f"{spell(entry.type)}*"
        case "const_type" | "volatile_type" | "restrict_type":
            return f"{spell(entry.type)} {entry.tag.removesuffix('_type')}"
        case "array_type":
            return spell(entry.type) + "".join(f"[{length(each)}]" for each in entry.children)
        case "subroutine_type":
            parameters = (spell(each.type) if each.type else "..." for each in entry.children)
            return f"{spell(entry.type)}({', '.join(parameters)})"
        case tag if tag in KEYWORDS and entry.name.startswith("clpeak_"):
            return f"{KEYWORDS[tag]} {entry.name}"
    raise ValueError(f"the baseline cannot hold the {entry.tag} '{entry.name}'; name it clpeak_*")


def length(subrange: Entry) -> str:
    if "upper_bound" in subrange.attributes:
        return str(subrange.number("upper_bound") + 1)
    return subrange.attributes.get("count", "")
