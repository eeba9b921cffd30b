"""Draws the samples as phones show them: `python -m tests.phone sheet.png`."""

import argparse
import asyncio
import re
import tempfile
from pathlib import Path

from bot.language.words import LANGUAGES, Languages
from tests.phone import SUBJECTS, samples_of
from tests.rigs.phone import PLATFORMS, contact_sheet, misfits


async def main():
    parser = argparse.ArgumentParser(prog="python -m tests.phone", description=__doc__)
    parser.add_argument("sheet", type=Path, help="the PNG file to write")
    parser.add_argument("-s", "--subject", choices=SUBJECTS, action="append")
    parser.add_argument("-l", "--language", choices=LANGUAGES, action="append")
    parser.add_argument("-p", "--platform", choices=PLATFORMS, action="append")
    parser.add_argument("-k", default="", metavar="PATTERN", help="only the samples whose names match")
    parser.add_argument("--across", type=int, default=4)
    asked, words, screens = parser.parse_args(), Languages(), {}
    for subject in asked.subject or SUBJECTS:
        for language in asked.language or LANGUAGES:
            with tempfile.TemporaryDirectory() as folder:
                made = await samples_of(subject, words[language], Path(folder))
            screens |= {f"{subject}: {n} ({language})": s for n, s in made.items() if re.search(asked.k, n)}
    if not screens:
        parser.error("no sample has such a name")
    contact_sheet(screens, asked.platform or PLATFORMS, asked.across).save(asked.sheet)
    for name, screen in screens.items():
        for misfit in misfits(screen):
            print(f"{name}: {misfit}")


asyncio.run(main())
