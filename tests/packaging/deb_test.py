"""CPack's .deb, which is unpacked here and never installed."""

import os
import re
import unittest

from consumer import ConsumerTest, run


class Deb(ConsumerTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        os.umask(0o077)  # It must not show in the package.
        cls.package = cls.pack("DEB", "libclpeak_*.deb")
        run("dpkg-deb", "--extract", cls.package, cls.scratch / "root")

    def field(self, name):
        return run("dpkg-deb", "--field", self.package, name).strip()

    def test_conflicts_with_debians_clpeak(self):
        self.assertEqual(self.field("Package"), "libclpeak")
        self.assertEqual(self.field("Conflicts"), "clpeak")

    def test_depends_on_the_runtimes_and_no_driver(self):
        depends = self.field("Depends")
        self.assertRegex(depends, r"libc6 \(>= ")
        self.assertRegex(depends, r"lib(std)?c\+\+")
        self.assertNotRegex(depends, "clpeak|cuda|pocl|vulkan")
        has_tuner = (self.scratch / "root/usr/bin/clpeak-tune").exists()
        self.assertEqual("opencl" in depends, has_tuner)
        self.assertEqual("libclblast" in depends, has_tuner)

    def test_files_are_roots_under_usr(self):
        listing = run("dpkg-deb", "--contents", self.package).splitlines()
        self.assertTrue(listing)
        good = re.compile(r"(l.{9}|.rw.r-.r-.) root/root .* \./usr/")
        self.assertEqual([line for line in listing if not good.match(line)], [])

    def test_command(self):
        self.assert_command_measures(self.scratch / "root/usr")


if __name__ == "__main__":
    unittest.main()
