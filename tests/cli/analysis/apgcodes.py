"""Prints apgcodes.tsv: objects in random phases and orientations, each with python-lifelib's apgcode for it.

    pip install python-lifelib
    python tests/cli/analysis/apgcodes.py target/release/lifeboat > tests/cli/analysis/apgcodes.tsv

Lifeboat only supplies cells, from its library and its still lifes. Lifelib steps, turns and names them.
"""

import contextlib
import json
import random
import subprocess
import sys
from pathlib import Path

import lifelib

ORIENTATIONS = ["identity", "rot90", "rot180", "rot270", "flip_x", "flip_y", "swap_xy", "swap_xy_flip"]
LIBRARY = Path(__file__).parents[3] / "assets" / "patterns"


def body(rle: str) -> str:
    """The cells of an RLE text, on one line."""
    return "".join(line for line in rle.splitlines() if not line.startswith(("#", "x")))


def objects(lifeboat: str) -> list[str]:
    """Everything in the library that repeats under Life, and every still life of up to 13 cells."""
    texts = [path.read_text() for path in sorted(LIBRARY.glob("*/*.rle"))]
    claims = ("claim: still", "claim: oscillator", "claim: spaceship")
    found = [body(text) for text in texts if "rule = B3/S23\n" in text and any(claim in text for claim in claims)]
    for cells in range(4, 14):
        listing = subprocess.check_output([lifeboat, "enumerate", "still-lifes", "--cells", str(cells), "--json"])
        found += json.loads(listing)["apgcodes"]
    return found


def main() -> None:
    with contextlib.redirect_stdout(sys.stderr):
        tree = lifelib.load_rules("b3s23").lifetree()
    chance = random.Random(1)
    for text in objects(sys.argv[1]):
        pattern = tree.pattern(text)[chance.randrange(300)](chance.choice(ORIENTATIONS))
        print(pattern.apgcode, body(pattern.rle_string()).translate(str.maketrans(".A", "bo")), sep="\t")


if __name__ == "__main__":
    main()
