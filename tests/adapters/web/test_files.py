import re

from tests.adapters.web import message_types


def test_the_pages_types_are_those_of_the_python():
    assert message_types.FILE.read_text(encoding="utf-8") == message_types.declarations()


def test_the_page_puts_no_text_into_markup():
    for script in message_types.FILE.parent.glob("*.js"):
        assert not re.search(
            r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", script.read_text("utf-8")
        )
