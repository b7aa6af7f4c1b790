"""Makes the picture's font: Manrope, and of Noto Sans JP the kana and the catalog's other letters.

npm install --no-save @fontsource/manrope @fontsource/noto-sans-jp
python tools/make_font.py node_modules/@fontsource
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools import subset
from fontTools.merge import Merger
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem

from fourcures_engine.core.picture.marks import FOLDER
from fourcures_engine.messages import catalog

NAME = "Four Cures Picture"
SECTIONS = ("cities", "cards", "roles", "colors", "phases", "challenges", "table")
KANA = range(0x3000, 0x3100)


def main(source: Path) -> None:
    words = "".join(text for section in SECTIONS for text in catalog("ja")[section].values())
    wanted = {
        f"manrope/files/manrope-{script}": range(0x3000)
        for script in ("latin", "latin-ext", "cyrillic", "greek", "vietnamese")
    } | {"noto-sans-jp/files/noto-sans-jp-japanese": {*KANA, *map(ord, words)}}
    taken: set[int] = set()
    with TemporaryDirectory() as folder:
        parts = [f"{folder}/{index}.ttf" for index in range(len(wanted))]
        for part, (name, letters) in zip(parts, wanted.items(), strict=True):
            font = TTFont(source / f"{name}-700-normal.woff")
            dropped = ["BASE", "GSUB", "STAT", "vhea", "vmtx"]
            cutter = subset.Subsetter(subset.Options(hinting=False, drop_tables=dropped))
            cutter.populate(unicodes=set(letters) - taken)
            cutter.subset(font)
            taken |= set(font.getBestCmap())
            scale_upem(font, 1000)
            font.flavor = None
            font.save(part)
        merged = Merger().merge(parts)
    for number, name in {1: NAME, 3: NAME, 4: NAME, 6: NAME.replace(" ", "")}.items():
        merged["name"].setName(name, number, 3, 1, 0x409)
    merged.save(FOLDER / "letters.ttf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
