"""The baseline's check gives each kind of change to a header the right verdict."""

import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

import abi_baseline
from header_facts import read_headers

HEADER = """
#include <stdint.h>
#define CLPEAK_BIT(n) (1 << (n))
typedef int32_t clpeak_kind;
typedef clpeak_kind (*clpeak_callback)(void* data);
enum { CLPEAK_ONE = 1, CLPEAK_TWO = 2 };
typedef struct clpeak_row {
  uint32_t struct_size; double low; double high; char name[4];
} clpeak_row;
int clpeak_get(const clpeak_row* row);
"""

# What to replace, with what, and what the check must say.
ADDITIONS = [
    ("name[4];", "name[4]; double more;", "field clpeak_row.more is new"),
    ("TWO = 2", "TWO = 2, CLPEAK_THREE = 3", "constant CLPEAK_THREE is new"),
    ("int clpeak_get", "void clpeak_put(void); int clpeak_get", "function clpeak_put is new"),
    ("enum {", "struct clpeak_unused { int a; }; enum {", "field clpeak_unused.a is new"),
]
BREAKS = [
    ("low; double high", "high; double low", "field clpeak_row.low was 8 double and is 16 double"),
    ("double low", "int64_t low", "field clpeak_row.low was 8 double and is 8 int64_t"),
    ("name[4]", "name[8]", "field clpeak_row.name was 24 char[4] and is 24 char[8]"),
    (" char name[4];", "", "field clpeak_row.name is gone"),
    ("double low", "int hole; double low", "field clpeak_row.hole starts within"),
    ("name[4];", "name[4]; int tail;", "field clpeak_row.tail starts within"),
    ("TWO = 2", "TWO = -2", "constant CLPEAK_TWO was 2 and is -2"),
    ("(1 <<", "(2 <<", "macro CLPEAK_BIT was"),
    ("int32_t clpeak_kind", "int64_t clpeak_kind", "typedef clpeak_kind was"),
    ("void* data", "void* data, int more", "typedef clpeak_callback was"),
    ("row* row", "row* row, int more", "function clpeak_get was"),
    ("clpeak_get", "clpeak_fetch", "function clpeak_get is gone"),
]


class Changes(unittest.TestCase):
    def setUp(self):
        self.include = Path(self.enterContext(TemporaryDirectory()))
        self.baseline = self.include / "baseline.txt"
        self.header = self.include / "clpeak/clpeak.h"
        self.header.parent.mkdir()
        self.edit("", "")
        self.original = read_headers(self.include)
        abi_baseline.save(self.original, self.baseline)

    def edit(self, old, new):
        self.header.write_text(f"#pragma once\n{HEADER.replace(old, new)}")

    def verdict(self):
        return abi_baseline.compare(self.original, read_headers(self.include))

    def check(self, *options):
        places = ("--include", self.include, "--baseline", self.baseline)
        command = [sys.executable, "-B", abi_baseline.__file__, *places, *options]
        return subprocess.run(command, capture_output=True, text=True)

    def test_additions(self):
        for old, new, message in ADDITIONS:
            with self.subTest(message):
                self.edit(old, new)
                breaks, additions = self.verdict()
                self.assertEqual(breaks, [])
                self.assertIn(message, additions)

    def test_breaks(self):
        for old, new, message in BREAKS:
            with self.subTest(message):
                self.edit(old, new)
                self.assertIn(message, "\n".join(self.verdict()[0]))

    def test_a_header_that_nothing_includes(self):
        self.header.with_name("extra.h").write_text("enum { CLPEAK_EXTRA = 7 };\n")
        self.assertEqual(self.verdict(), ([], ["constant CLPEAK_EXTRA is new"]))

    def test_an_addition_passes_only_once_recorded(self):
        self.edit(*ADDITIONS[0][:2])
        self.assertEqual(self.check().returncode, 1)
        self.assertEqual(self.check("--renew").returncode, 0)
        self.assertEqual(self.check().returncode, 0)

    def test_renewing_refuses_a_break(self):
        self.edit(*BREAKS[0][:2])
        self.assertEqual(self.check("--renew").returncode, 1)
        self.assertEqual(abi_baseline.load(self.baseline), self.original)
        self.assertEqual(self.check("--renew", "--allow-breaks").returncode, 0)
        self.assertEqual(abi_baseline.load(self.baseline), read_headers(self.include))

    def test_c11_is_refused(self):
        self.edit("double low;", "_Alignas(8) double low;")
        done = self.check("--renew")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "error: .*_Alignas")


if __name__ == "__main__":
    unittest.main()
