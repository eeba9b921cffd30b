"""The live table as a Mini App."""

import importlib
import logging
from random import Random

import pytest

from adapters.telegram.mini_app import signed_in
from bot.model.people import Person, PersonId
from tests.rigs.play import board, start
from tests.rigs.telegram import TOKEN, USERNAME
from tests.rigs.telegram.mini_app import init_data

NOW = 1_800_000_000
ANA = {"id": 77, "first_name": "Ana & Ñ+", "last_name": "=🃏", "language_code": "es", "photo_url": "a/b"}
SIGNED = init_data(ANA, NOW, start_param="12", chat_instance="-5", signature="c2ln")


def test_signed_data_names_its_person():
    assert signed_in(SIGNED, TOKEN, NOW + 3600) == Person(PersonId("telegram", "77"), "Ana & Ñ+ =🃏", "es")


def test_a_signature_worked_out_elsewhere_is_accepted():
    signature = "96d71ace6375733db1c36296d19fdccde73b17976dbc0338c8252f23c0eb20e0"
    assert signed_in(f"auth_date=1&user=%7B%22id%22%3A2%7D&hash={signature}", "1:test", 1).id.id == "2"


@pytest.mark.parametrize(
    "data",
    [
        init_data(ANA, NOW - 3601),
        init_data(ANA, NOW + 3601),
        init_data(ANA, NOW, token="2:another-bot"),
        init_data(ANA, NOW, padding="x" * 9000),
        SIGNED.replace("77", "78", 1),
        SIGNED.partition("&hash")[0],
        "user=%7B%22id%22%3A1%7D&" + SIGNED,
        SIGNED + "ñ",
        SIGNED + "%ff",
        SIGNED + "\ud800",
        "",
    ],
    ids=range(11),
)
def test_old_or_altered_data_is_refused(data):
    assert signed_in(data, TOKEN, NOW) is None


def test_aiogram_judges_every_signature_alike():
    importlib.import_module("tests.rigs.telegram.schema")  # which imports aiogram quickly
    from aiogram.utils.web_app import check_webapp_signature

    rng, verdicts = Random(0), set()
    for _ in range(300):
        data = init_data(ANA | {"first_name": "".join(rng.choices("añ &=+%\n🃏", k=6))}, NOW)
        if rng.random() < 0.7:
            at = rng.randrange(len(data) - 64)  # aiogram raises on a hash that is not ASCII
            data = data[:at] + rng.choice("a0&=%+") + data[at + 1 :]
        verdicts.add(verdict := check_webapp_signature(TOKEN, data))
        assert (signed_in(data, TOKEN, NOW) is not None) == verdict, data
    assert verdicts == {True, False}


async def live_table_page(stage, *, in_private):
    ana, _ = await start(stage, 2, mode="habanero")
    if in_private:
        await ana.press("Hand not showing?", board(stage))
    await ana.press("Live table", ana.hand())
    assert "#link=" not in str([(seen.text, seen.rows) for seen in stage.ever_public()])
    return ana.sees()[-1]


async def test_a_private_chat_opens_the_mini_app_with_no_secret_in_its_address(open_stage):
    async with open_stage(public_url="https://tute.example") as stage:
        ((button,),) = (await live_table_page(stage, in_private=True)).raw.keyboard
        assert button["web_app"] == {"url": "https://tute.example/?table=1"}


async def test_a_group_opens_the_main_mini_app_in_one_tap_and_else_gets_a_link(open_stage):
    async with open_stage(public_url="https://tute.example") as stage:
        page = await live_table_page(stage, in_private=False)
        assert page.private and page.buttons[0].url.startswith("https://tute.example/#link=")
        stage.world.me["has_main_web_app"] = True
        await stage.restart()
        assert board(stage).button("Live table").url == f"https://t.me/{USERNAME}?startapp=1"


@pytest.mark.parametrize("in_private", [False, True])
async def test_an_address_that_no_button_takes_is_written_out_and_not_logged(open_stage, in_private, caplog):
    caplog.set_level(logging.DEBUG, "adapters")
    async with open_stage(public_url="http://localhost:8080") as stage:
        page = await live_table_page(stage, in_private=in_private)
        assert "http://localhost:8080/#link=" in page.raw.read.tappable[0] and not page.buttons
        assert "#link=" not in caplog.text
