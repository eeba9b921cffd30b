from tests.bot.ledger.conftest import books  # noqa: F401
