"""tailor-diffenc loses no file, and opens the streams of every release.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os

from meter.outputs import OutputTest


class FilesTest(OutputTest):
    tool = "tailor-diffenc"

    def test_inputs_are_spared(self) -> None:
        self.check_spares("sum", "encode", "sum", "", "b")
        self.check_spares("sum", "encode", "sum", "s", "")
        self.check_spares("run.json", "encode", "-p", "run.json", "sum", "",
                          "b")
        for name in ("stream", "blank"):
            self.check_spares(name, "decode", "stream", "blank", "")

    def test_outputs(self) -> None:
        self.check_writes("encode", "sum", "", "blank")
        self.check_writes("encode", "sum", "s", "")
        self.check_writes("decode", "stream", "blank", "")
        self.check_disk_fills(512, "decode", "stream", "blank", "out")
        self.check_prints("count", "sum")
        self.check_prints("list", "sum", "sum")

    def test_both_outputs_or_neither(self) -> None:
        (self.folder / "to x").symlink_to("x")
        for pair in (("x", "x"), ("x", "./x"), ("x", "to x"),
                     ("blank", "./blank"), ("/dev/stdout", "/dev/fd/1")):
            self.fails("is also the output", "encode", "sum", *pair)
        for stream in ("stream", "new"):
            self.fails("cannot write", "encode", "sum", stream, "/dev/full")
            self.check_disk_fills(512, "encode", "sum", stream, "out")
        self.succeeds("encode", "sum", "/dev/null", "/dev/null")

    def test_damage_outside_the_code(self) -> None:
        self.succeeds("encode", "sum", "stream", "blank")
        blank = self.folder / "blank"
        whole = blank.read_bytes()
        for damaged in (whole + b"x", whole.replace(b"table", b"cable")):
            blank.write_bytes(damaged)
            self.fails("damaged outside", "decode", "stream", "blank", "out")

    def test_version_1_gives_a_program_that_can_run(self) -> None:
        (self.folder / "old").touch()
        for name in ("new", "old"):
            done = self.start("decode", "stream", "blank", name)
            self.assertIn(b"only the code was checked", done.stderr)
            self.assertEqual((self.folder / name).read_bytes(),
                             (self.folder / "sum").read_bytes())
            self.assertTrue(os.access(self.folder / name, os.X_OK))
            self.succeeds("follow", "stream", name)
        self.assertIn(b"sum\t",
                      self.succeeds("count", "-p", "run.json", "sum"))

    def test_later_versions(self) -> None:
        for version in (2, 3):
            stream = f"stream-{version}"
            self.assertEqual((self.folder / stream).read_bytes()[4], version)
            self.succeeds("decode", stream, "blank", "out")
            self.assertEqual((self.folder / "out").read_bytes(),
                             (self.folder / "sum").read_bytes())
            self.succeeds("follow", stream, "out")
