import pytest

from bot.model.kinds import Kind
from bot.routing.feature import Feature
from bot.store.bulletins import BulletinKind
from bot.tables.kinds import KindRules
from bot.ui.buttons import Verb


@pytest.mark.parametrize(
    ("twin", "clash"),
    [
        (Feature(commands={"play": print}), "command play"),
        (Feature(buttons={Verb.JOIN: print}), "button join"),
        (Feature(kinds={Kind("friendly"): KindRules()}), "kind of table friendly"),
        (Feature(bulletins={"turn": BulletinKind(print)}), "bulletin turn"),
    ],
)
async def test_a_feature_that_claims_what_another_has_is_refused(stage, twin, clash):
    with pytest.raises(ValueError, match=clash):
        stage.club.add_feature("twin", twin)
    assert not await stage.person("Ana").command("play")
