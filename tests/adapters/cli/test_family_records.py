from tests.adapters.cli.test_records import answers, cut, lines
from tests.engine.test_worked_family import FAMILY, WORKED

AUCTION = next(hand for hand in WORKED if hand["mode"] == "subastado" and hand["expect"]["winners"])
LAST_CHANCE = next(hand for hand in WORKED if hand["mode"] == "guinote" and "pass" in hand["actions"])
VUELTAS = next(hand for hand in WORKED if "carried" in hand and hand.get("rules", {}).get("to_101"))


def test_every_worked_hand_ends_as_expected(tute):
    ran = tute("replay", FAMILY, "--json")
    assert (ran.status, answers(ran)) == (
        0,
        [{"turn": None, **hand["expect"], "legal": []} for hand in WORKED],
    )


def test_an_auction_lists_every_bid_and_has_no_score_yet(tute):
    (position,) = answers(tute("replay", "-", "--json", typed=lines(cut(AUCTION, 0))))
    assert (len(position["legal"]), position["score"], position["points"]) == (36, None, [0, 0, 0])


def test_the_readable_replay_tells_the_auction_the_last_chance_and_the_vueltas(tute):
    told = tute("replay", "-", typed=lines(AUCTION, cut(AUCTION, 0), LAST_CHANCE, VUELTAS)).out
    for words in ("\nAuction\n", " bids ", " as trumps", "Score: seat 0", "is to speak", "\nLast chance\n"):
        assert words in told
    assert "to_101.\nVueltas, starting from seat" in told


def test_there_is_a_suggestion_for_a_bid_for_trumps_and_for_the_last_chance(tute):
    turns = [(AUCTION, 0), (AUCTION, 3), (LAST_CHANCE, LAST_CHANCE["actions"].index("pass"))]
    typed = lines(*(cut(*turn) for turn in turns))
    ran = tute("suggest", "-", "--level", "normal", "--json", typed=typed)
    for answer, (hand, number) in zip(answers(ran), turns, strict=True):
        assert answer["action"] in hand["expect"]["legal"][number]
    assert "should name" in tute("suggest", "-", "--level", "easy", typed=typed).out
