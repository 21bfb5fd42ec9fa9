"""-fzero-call-used-regs must clear every scratch register that was used.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re

from manual.machine import SOURCE

from .harness import PluginTest

# $2 and $3 may hold the result, and $25 and $28 are set up outside the body.
SCRATCH = {f"${number}" for number in (*range(4, 16), 24)}


class ClearingTest(PluginTest):
    def test_late_passes_take_only_registers_that_are_cleared(self) -> None:
        if not re.search(r"mips(el)?-linux", self.gcc):
            self.skipTest("this reads o32 code")
        kernels = sorted((SOURCE / "bench/kernels").glob("*.c"))[:8]
        for path in [SOURCE / "doc/examples/demo.c", *kernels]:
            for arguments in ["only=late-schedule"], ["enable=diffenc"]:
                code = self.assembly(path.read_text(), arguments,
                                     f"-I{path.parent}",
                                     "-fzero-call-used-regs=used-gpr")
                for name, body in re.findall(r"\.ent\t(\S+)(.*?)\.end\t",
                                             code, re.DOTALL):
                    used = SCRATCH & set(re.findall(r"\$\d+", body))
                    cleared = set(re.findall(r"move\t(\$\d+),\$0", body))
                    if name != "main":
                        self.assertLessEqual(used, cleared, (path.name, name))
