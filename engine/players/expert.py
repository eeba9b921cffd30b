"""The `expert` player: tries its likeliest actions on the same sampled deals, and plays the best."""

from collections.abc import Sequence
from math import exp
from random import Random

from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.players import auction_search, free_play
from engine.players.bits import POINTS, SUIT_OF
from engine.players.endgame import Endgame
from engine.players.habits import Habits, cares_to_sing, habits_for, merits, play_out
from engine.players.position import VUELTAS_SOFTNESS, Position
from engine.players.sampler import Sampler
from engine.players.short_endgame import MOST_CARDS, ShortEndgame
from engine.view import View

BUDGET = 20_000  # cards played out for one move at full effort
_DEALING = 3  # what it costs to set up a playout, in cards
_MOST_DEALS = 300
_THRIFT_DEALS = range(8, 25)  # on how many a worthless card must do as well, to be played for an as or a 3
_ROUNDS = 3  # after each, the candidates that lag are dropped
_FLOOR = 0.001  # a point's worth in a hand that is already decided, so that play stays sensible


def choose(view: View, rng: Random, effort: float = 1.0) -> Action:
    actions, budget = worth_trying(view), int(BUDGET * effort)
    if len(actions) == 1:
        return actions[0]
    if view.auction and not view.trumps:
        return auction_search.choose(view, view.auction, budget, rng)
    sampler, habits = Sampler(view), habits_for(view.rules)
    public = sampler.public
    prudent = public.prudent_cards()
    hunches = _hunches(
        public, habits, [a for a in actions if not isinstance(a, Card) or public.bit[a] & prudent]
    )
    if ending := open_ending(view, public):
        return ending.best(sorted(hunches, key=lambda action: _points(public, action)))
    budget = affordable(public, budget)
    choice = _search(sampler, habits, hunches, budget, rng)
    if _points(public, choice) < 10:
        return choice
    blanks = [action for action in hunches if isinstance(action, Card) and not _points(public, action)]
    return _as_good(sampler, habits, choice, blanks, budget, rng) or choice


def open_ending(view: View, public: Position) -> Endgame | ShortEndgame | None:
    """A solver, if the seat knows where every card is because two have drawn the whole stock."""
    rules = view.rules
    if rules.players > 2 or view.stock:
        return None
    if rules.duties and not rules.to_101:
        return Endgame(public, public.turn)
    return ShortEndgame(public, public.turn) if max(view.counts) <= MOST_CARDS else None


def affordable(position: Position, budget: int) -> int:
    """In cards played out. Those that `free_play` chooses take longer."""
    return budget // 2 if free_play.suits(position) else budget


def worth_trying(view: View) -> list[Action]:
    """A Tute, an exchange and, outside Cabrero, a song are never refused."""
    for call in (Call.TUTE, Call.SWAP):
        if call in view.legal:
            return [call]
    songs: list[Action] = [action for action in view.legal if isinstance(action, Song)]
    return songs if songs and not view.rules.middle_loses else list(view.legal)


def tried(deal: Position, action: Action, habits: Habits) -> Position:
    """The end of the hand after `action`, with every seat following its habits."""
    position = deal.copy()
    position.take(action)
    play_out(position, habits)
    return position


def playout_cost(position: Position) -> int:
    return position.live.bit_count() + _DEALING


def _hunches(position: Position, habits: Habits, actions: list[Action]) -> dict[Action, float]:
    """Actions by falling merit, 0 being the best card's. Of equal blanks, only the lowest."""
    merit = merits(position, habits)
    top = max((merit[position.bit[card]] for card in actions if isinstance(card, Card)), default=0)
    held = position.hands[position.turn]
    others = (position.live ^ held) | (position.best if position.place else 0)
    hunches: dict[Action, float] = {}
    below: Card | None = None
    for action in reversed(actions):
        if not isinstance(action, Card):
            hunches[action] = 0.01 if cares_to_sing(position, position.songs()) else -0.01
            continue
        card = position.bit[action]
        alike = below and card & SUIT_OF[position.bit[below]] and not others & (card - position.bit[below])
        if (
            below
            and alike
            and not POINTS[card]
            and not (position.stock and (card | position.bit[below]) & position.trumps)
        ):
            hunches[below] = max(hunches[below], merit[card] - top)
        else:
            hunches[action], below = merit[card] - top, action
    return dict(sorted(hunches.items(), key=lambda item: -item[1]))


def _search(
    sampler: Sampler, habits: Habits, hunches: dict[Action, float], budget: int, rng: Random
) -> Action:
    public = sampler.public
    seat, cost = public.turn, playout_cost(public)
    doubt = _doubt(public)
    running = [action for action, merit in hunches.items() if merit > -3.5 * doubt][: 4 if cost > 26 else 6]
    outcomes: dict[Action, list[float]] = {action: [] for action in running}
    softness, slopes = 2 + cost / 4, []
    for rounds_left in range(_ROUNDS, 0, -1):
        deals = min(budget // _ROUNDS // (cost * len(running)), _MOST_DEALS // _ROUNDS)
        if len(running) == 1 or deals < 2:
            break
        for _ in range(deals):
            deal = sampler.deal(rng)
            for action in running:
                worth, slope = _worth(tried(deal, action, habits), seat, softness)
                outcomes[action].append(worth)
                slopes.append(slope)
        point = sum(slopes) / len(slopes)
        beliefs = _beliefs({a: outcomes[a] for a in running}, hunches, point, doubt)
        running.sort(key=lambda action: -beliefs[action])
        del running[max(rounds_left, len(running) * 2 // 3) :]
    return running[0]


def _points(position: Position, action: Action) -> int:
    return POINTS[position.bit[action]] if isinstance(action, Card) else 0


def _as_good(
    sampler: Sampler, habits: Habits, choice: Action, others: Sequence[Action], budget: int, rng: Random
) -> Action | None:
    """The first of `others` that does as well as `choice` on every deal tried."""
    seat = sampler.public.turn
    deals = min(budget // 8 // playout_cost(sampler.public), _THRIFT_DEALS[-1])
    if deals not in _THRIFT_DEALS:
        return None
    for _ in range(deals):
        if not others:
            break
        deal = sampler.deal(rng)
        target = _worth(tried(deal, choice, habits), seat, 1)[0]
        others = [other for other in others if _worth(tried(deal, other, habits), seat, 1)[0] >= target]
    return others[0] if others else None


def _doubt(position: Position) -> float:
    """How many points a habit's merit is usually off by: more as the hand narrows to its particulars."""
    doubt = min(2.3 * (35 / playout_cost(position)) ** 2, 8)
    return 2.5 * doubt if position.middle_loses else doubt


def _worth(end: Position, seat: int, softness: float) -> tuple[float, float]:
    """A finished hand from 0 to 1, with near things counted as near; and what one point would add."""
    won = end.won(seat)
    if end.middle_loses:
        return won, 0.01
    if end.tute_caller >= 0:
        return won, _FLOOR
    if end.rules.to_101 and not end.vueltas:  # short of 101, every point counts towards the vueltas
        return end.chance(seat) + _FLOOR * end.margin(seat), 1 / (6 * VUELTAS_SOFTNESS)
    margin = end.margin(seat) + won - 0.5
    chance = 1 / (1 + exp(-margin / softness))
    slope = chance * (1 - chance) / softness + _FLOOR
    if end.vueltas:  # a race, in which a narrow win now is better than a wide one that may not come
        chance = (chance + won) / 2
    return chance + _FLOOR * margin, slope


def _beliefs(
    outcomes: dict[Action, list[float]], hunches: dict[Action, float], point: float, doubt: float
) -> dict[Action, float]:
    """Weigh the playouts against the habits: the noisier the playouts, the more the habits count."""
    by_deal = [sum(worths) / len(worths) for worths in zip(*outcomes.values(), strict=True)]
    deals, means, scatter = len(by_deal), {}, 0.0
    for action, worths in outcomes.items():
        gains = [worth - usual for worth, usual in zip(worths, by_deal, strict=True)]
        means[action] = sum(gains) / deals
        scatter += sum((gain - means[action]) ** 2 for gain in gains)
    noise = scatter / ((len(outcomes) - 1) * (deals - 1)) / deals
    trust = (doubt * point) ** 2 / ((doubt * point) ** 2 + noise)
    return {action: trust * means[action] + (1 - trust) * point * hunches[action] for action in outcomes}
