import pytest

from tests.bot.ledger.books import open_books


@pytest.fixture
async def books(tmp_path):
    async with open_books(tmp_path) as opened:
        yield opened
