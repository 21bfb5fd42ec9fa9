"""Sums the bundle encodings' sizes over folders of reports.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import sys
from collections import Counter
from pathlib import Path

ENCODINGS = ["uncompressed_bits", "mask_bits", "template_bits"]

if __name__ == "__main__":
    print("reports operations bundles, then for each operation:", *ENCODINGS)
    for folder in sys.argv[1:]:
        totals: Counter[str] = Counter()
        for path in Path(folder).glob("*.json"):
            totals.update(json.loads(path.read_text()).get("bundles", {}))
        if not totals:
            sys.exit(f"{folder} holds no report of bundles")
        print(folder, totals["operations"], totals["bundles"],
              *(f"{totals[key] / totals['operations']:.1f}"
                for key in ENCODINGS))
