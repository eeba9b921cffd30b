"""Makes the live table's fonts: Latin subsets of the pictures' fonts, renamed as their licence requires.

pip install ".[fonts]" && python -m docs.make_fonts
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from render.lettering import Face

PAGE = Path(__file__).parents[1] / "adapters" / "web" / "page"
FONTS = {
    "title": (Face.TITLE, "Tute Title"),
    "text": (Face.PLAIN, "Tute Text"),
    "bold": (Face.BOLD, "Tute Bold"),
}
LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "Œœ–—‘’“”…‹›−\u202f")]
COPYRIGHT, FAMILY, FULL_NAME, POSTSCRIPT_NAME = 0, 1, 4, 6  # rows of a font's name table


def make(source: str, family: str, target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(
        hinting=False, desubroutinize=True, layout_features=["kern"], name_IDs=[COPYRIGHT]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=LETTERS)
    subsetter.subset(font)
    joined = family.replace(" ", "")
    for row, name in ((FAMILY, family), (FULL_NAME, family), (POSTSCRIPT_NAME, joined)):
        font["name"].setName(name, row, 3, 1, 0x409)
    if "CFF " in font:
        outlines = font["CFF "].cff
        outlines.fontNames = [joined]
        outlines.topDictIndex[0].FullName = outlines.topDictIndex[0].FamilyName = family
    font.flavor = "woff2"
    font.save(target)


if __name__ == "__main__":
    for name, (face, family) in FONTS.items():
        make(face, family, PAGE / f"{name}.woff2")
    serif, sans = (
        Path(face).with_name("LICENSE.txt").read_text("utf-8") for face in (Face.TITLE, Face.PLAIN)
    )
    (PAGE / "FONTS-LICENSE.txt").write_text(f"{serif.splitlines()[0]}\n\n{sans}", "utf-8")
