import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from adapters.cli.recordfiles import MAX_CHARACTERS
from engine.players.reasons import Why

WORKED = Path(__file__).parents[2] / "data" / "hands.jsonl"
HANDS = [json.loads(line) for line in WORKED.read_text(encoding="utf-8").splitlines()]
LINE = json.dumps(HANDS[0])


def cut(record, actions):
    return record | {"actions": record["actions"][:actions]}


def lines(*records):
    return "".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records).encode()


def answers(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_every_worked_hand_ends_as_expected(tute):
    ran = tute("replay", WORKED, "--json")
    ends = [{"points": hand["expect"]["points"], "winners": hand["expect"]["winners"]} for hand in HANDS]
    assert (ran.status, answers(ran)) == (0, [{"turn": None, "legal": [], **end} for end in ends])


def test_a_hand_in_play_gives_its_turn_and_legal_actions(tute):
    (position,) = answers(tute("replay", "-", "--json", typed=lines(cut(HANDS[0], 2))))
    assert sorted(position.pop("legal")) == sorted(HANDS[0]["expect"]["legal"][2])
    assert position == {"turn": 0, "points": [0, 0], "winners": None}


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        (HANDS[0] | {"actions": ["7o", "7o"]}, "action 2 (7o)"),
        (HANDS[0] | {"leader": "0"}, "leader"),
        (LINE[:80], "not JSON"),
        (LINE[:-1] + ', "tute": false}', "tute: is given twice"),
        (LINE[:-1] + ', "rules": {}, "rules": null}', "rules: is given twice"),
        (LINE.replace('"leader": 0', '"leader": NaN'), "leader: must"),
        ("\0".join(LINE), "Save it as UTF-8"),
        ("[]", "object"),
        ("null", "object"),
        ("[" * 200_000, "nested too deeply"),
        ("9" * 5000, "number is too long"),
        (" " * 2 * MAX_CHARACTERS + LINE, "1,000,000 characters"),
    ],
    ids=range(12),
)
def test_a_bad_record_is_named_and_the_others_are_answered(tute, bad, named):
    ran = tute("replay", "-", "--json", typed=lines(LINE, bad, LINE))
    before, error, after = answers(ran)
    assert ran.status == 1 and before == after and before["winners"] == [1]
    assert list(error) == ["error"] and named in error["error"]


@pytest.mark.parametrize(
    "saved",
    [
        f"{LINE}\r\n\r\n  \r\n{LINE}".encode("utf-8-sig"),
        f"{LINE}\r\n{LINE}\r\n".encode("utf-16"),
        f"{LINE}\n{LINE}\n".encode("utf-16-be"),
        f"{LINE}\r{LINE}\r\x1a".encode(),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        f'{LINE[:-1]}, "by": "Begoña"}}\n'.encode("cp1252") * 2,
        json.dumps([HANDS[0]] * 2, indent=2).encode(),
    ],
    ids=["bom", "utf-16", "utf-16 unmarked", "cr", "joined", "windows-1252", "indented list"],
)
def test_a_file_reads_the_same_however_it_was_saved(tute, home, saved):
    (home / "hands").write_bytes(saved)
    assert tute("replay", "hands", "--json") == tute("replay", "-", "--json", typed=lines(LINE, LINE))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_note_in_any_script_at_the_very_start_changes_nothing(tute, home, encoding):
    for length, note in enumerate(["Привет ", "纸牌游戏", "🃏", "ñ", "카드 게임"] * 2, start=3):
        (home / "hands").write_bytes(f'{{"by": "{note * length}", {LINE[1:]}\n'.encode(encoding))
        assert [answer.get("winners") for answer in answers(tute("replay", "hands", "--json"))] == [[1]]


@pytest.mark.parametrize("as_a_list", [False, True])
def test_many_bad_records_get_a_short_report_and_json_answers_each(tute, home, as_a_list):
    records = [{}] * 1500 + [cut(HANDS[0], 0)]
    (home / "bad").write_bytes(json.dumps(records).encode() if as_a_list else lines(*records))
    ran = tute("replay", "bad")
    assert ran.status == 1 and ran.out.count("bad record: ") == 20 and "1501: habanero" in ran.out
    assert ran.out.endswith("And 1,480 more, of 1,500 bad records in all. --json answers every one.\n")
    assert len(answers(tute("replay", "bad", "--json"))) == 1501


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (
            json.dumps([HANDS[0]] * 408, indent=2),
            "over 1,000,000 characters, the limit. Write one record a line",
        ),
        (json.dumps([HANDS[0]] * 3, indent=2)[:-9], "The list: bad record: not JSON"),
        ("\0" * 5 * MAX_CHARACTERS, "Save it as UTF-8"),
    ],
    ids=["a long list", "a list cut short", "zeros"],
)
def test_a_file_that_is_no_use_gets_one_line(tute, home, content, said):
    (home / "odd").write_text(content)
    ran = tute("replay", "odd")
    assert ran.status == 1 and said in ran.out + ran.err and (ran.out + ran.err).count("\n") == 1


def test_a_line_that_never_ends_is_given_up(tute):
    ran = tute("replay", "-", typed=b"x" * 22 * MAX_CHARACTERS)
    assert ran.status == 1 and "goes on for over 20,000,000" in ran.err


def test_a_missing_file_is_one_line(tute):
    assert tute("replay", "nowhere") == (1, "", "Can't read nowhere: No such file or directory.\n")


def test_the_readable_replay_tells_tricks_songs_and_the_result(tute):
    ran = tute("replay", "-", typed=lines(LINE, "", "{}", cut(HANDS[0], 1)))
    assert ran.status == 1
    for told in (
        "Line 1: habanero, 2 players",
        "Trick 1\n  seat 0   7o  7 of oros\n  seat 1   4c  4 of copas\n  Seat 0 takes it: 0 points.",
        "Trick 14\n  seat 1  sings 40 in oros",
        "Points: seat 0: 14; seat 1: 156.\nWon by seat 1 (most points).",
        "Line 3: bad record: mode: is missing",
        "Seat 1 is to play",
    ):
        assert told in ran.out


@pytest.mark.slow
def test_the_readable_replay_accounts_for_every_card_played(tute):
    stories = re.split(r"^Line \d+: ", tute("replay", WORKED).out, flags=re.MULTILINE)[1:]
    assert any("exchanges" in story for story in stories) and any("calls Tute" in story for story in stories)
    for story, record in zip(stories, HANDS, strict=True):
        if "swap" in record["actions"] and record["actions"][-1] != "tute":
            seat, card = re.findall(r"seat (\d) draws (\w+)", story)[-1]
            assert re.search(rf"seat {seat} +{card}  ", story)
        assert re.findall(r"seat \d +(\d+[oceb])  \w+ of", story) == [
            action
            for action in record["actions"]
            if action not in ("swap", "tute", "40") and action[:2] != "20"
        ]


@pytest.mark.parametrize("level", ["easy", "normal", "EXPERT"])
def test_a_seeded_suggestion_depends_only_on_what_the_seat_sees(tute, level):
    records = [cut(hand, 0) for hand in HANDS if hand["mode"] == "habanero"][: 2 if level == "EXPERT" else 12]
    redealt = []
    for record in records:
        hands, other = list(record["hands"]), 1 - record["leader"]
        unseen = hands[other] + record["stock"][:-1]
        random.Random(1).shuffle(unseen)
        hands[other], hands[1 - other] = unseen[:8], hands[1 - other][::-1]
        redealt.append(record | {"hands": hands, "stock": [*unseen[8:], record["turned"]]})
    command = ("suggest", "-", "--level", level, "--seed", 0, "--json")
    first = answers(tute(*command, typed=lines(*records)))
    assert answers(tute(*command, typed=lines(*reversed(redealt)))) == first[::-1]
    assert all(a["action"] in r["expect"]["legal"][0] for a, r in zip(first, records, strict=True))
    assert {None} != {answer["why"] for answer in first} <= {None, *Why}


def test_a_finished_hand_has_no_suggestion(tute):
    ran = tute("suggest", "-", "--level", "normal", typed=lines(LINE, cut(HANDS[0], 26)))
    assert ran.status == 1
    assert re.fullmatch(r"Line 1: .*the hand is over.*\nLine 2: seat 1 should .*\n", ran.out)


@pytest.mark.slow
def test_another_program_can_play_a_hand_through_a_pipe_with_nothing_heavy_loaded():
    command = [sys.executable, "-X", "importtime", "-m", "adapters.cli", "suggest", "-", "--json"]
    with (
        Path("imports").open("w") as imports,
        subprocess.Popen(
            [*command, "--level", "easy"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=imports
        ) as child,
    ):
        record, answer = cut(HANDS[0], 0), {}
        while "error" not in answer:
            record["actions"] += [answer["action"]] if answer else []
            child.stdin.write(lines(record))
            child.stdin.flush()
            answer = json.loads(child.stdout.readline())
    assert "the hand is over" in answer["error"] and len(record["actions"]) >= 40
    loaded = {line.rpartition("|")[2].strip() for line in Path("imports").read_text().splitlines()}
    assert "engine.record" in loaded
    assert not loaded & {"discord", "telegram", "PIL", "aiohttp", "asyncio", "babel"}


def test_the_manuals_examples_are_true(tute, home):
    manual = (WORKED.parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
    (home / "hand.jsonl").write_text(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1])
    examples = re.findall(r"```console\n\$ tute (.*?)\n(.*?)\n```", manual, re.DOTALL)
    assert len(examples) == 3
    for command, shown in examples:
        assert tute(*command.split()).out.strip() == shown
