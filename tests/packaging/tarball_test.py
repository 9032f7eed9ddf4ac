"""CPack's tarball works wherever it is unpacked."""

import unittest

from consumer import ConsumerTest, run


class Tarball(ConsumerTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        unpacked = cls.scratch / "unpacked"
        unpacked.mkdir()
        run("tar", "-xf", cls.pack("TGZ", "libclpeak-*.tar.gz"), "-C", unpacked)
        (cls.prefix,) = unpacked.iterdir()

    def test_command(self):
        self.assert_command_measures(self.prefix)

    def test_library(self):
        self.assert_shared_library_measures(self.prefix)


if __name__ == "__main__":
    unittest.main()
