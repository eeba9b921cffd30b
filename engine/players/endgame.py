"""Habanero once the stock is gone: both hands are known, so the rest is solved exactly."""

from engine.actions import Action
from engine.players.bits import ABOVE, CABALLOS, POINTS, REYES, SUIT_OF, each
from engine.players.position import Position
from engine.rules import Rules
from engine.tricks import LAST_TRICK_POINTS

# Values are in half points, and the last trick is worth one more, since it also breaks a tie.
_LAST_TRICK = 2 * LAST_TRICK_POINTS + 1
_TUTE = 2001
_MOST = 2 * (130 + 100) + 1
_POLISH = 6000  # positions after which a settled result is no longer improved by a few points


class Endgame:
    """Yes-or-no searches that share their findings."""

    def __init__(self, position: Position, seat: int) -> None:
        self._position, self._seat, self._trumps = position, seat, position.trumps
        self._bounds: dict[tuple[int, int, int, int, bool], tuple[int, int]] = {}
        self.work = 0  # positions searched

    @staticmethod
    def suits(rules: Rules) -> bool:
        return rules.players == 2 and rules.duties and not rules.to_101

    def chance(self, action: Action | None) -> float:
        """With None, as the position stands."""
        return float(self._reaches(action, 0))

    def wins(self, action: Action) -> bool:
        """Whether `action` wins against every defence."""
        return self._reaches(action, 0)

    def best(self, actions: list[Action]) -> Action:
        """A winning action if there is one, then the widest margin; of equals, the first."""
        choice, low, high, target = actions[0], -_MOST, _MOST, 0
        while high - low > 1:
            found = next((action for action in actions if self._reaches(action, target)), None)
            if found is None:
                high = target
            else:
                choice, low, actions = found, target, actions[actions.index(found) :]
            if self.work > _POLISH:
                break
            target = (low + high) // 2
        return choice

    def _reaches(self, action: Action | None, target: int) -> bool:
        after = self._position.copy()
        if action:
            after.take(action)
        if not after.live:
            return after.won(self._seat)
        turn, hands = after.turn, after.hands
        mine = turn == self._seat
        need = (target if mine else 1 - target) - 2 * after.margin(turn)
        # A hand only shrinks now, so its songs and its Tute are the ones that it holds already.
        calling = sum(cards for seat, cards in enumerate(hands) if not after.silent >> seat & 1)
        songs = sum(cards & cards >> 1 for cards in hands) & after.unsung & calling
        tute = calling & (REYES | CABALLOS) if after.tute else 0
        tute = sum(four for four in (REYES, CABALLOS) if any(cards & tute & four == four for cards in hands))
        if after.place:
            value = -self._follow(hands[1 - turn], hands[turn], after.best, songs, tute, 1 - need)
        else:
            value = self._lead(hands[turn], hands[1 - turn], songs, tute, need, after.may_call)
        return (value >= need) == mine

    def _lead(self, mine: int, theirs: int, songs: int, tute: int, need: int, may_call: bool = True) -> int:
        """A bound on the leader's gain from here: a lower one if it is `need` or more, else an upper one."""
        if not mine:
            return _LAST_TRICK
        if songs:
            songs &= mine & mine >> 1 | theirs & theirs >> 1
        if tute and may_call and (mine & tute & REYES == REYES or mine & tute & CABALLOS == CABALLOS):
            return _TUTE
        key = (mine, theirs, songs, tute, may_call)
        low, high = self._bounds.get(key, (-2 * _TUTE, 2 * _TUTE))
        if low >= need:
            return low
        if high < need:
            return high
        self.work += 1
        best = -2 * _TUTE
        if may_call and songs & mine:  # singing never costs anything, but which 20 comes first may matter
            for song in each(songs & mine & self._trumps or songs & mine):
                gain = 80 if song & self._trumps else 40
                best = max(best, gain + self._lead(mine, theirs, songs ^ song, 0, need - gain, False))
        else:
            for card in self._leads(mine, theirs):
                value = self._follow(mine ^ card, theirs, card, songs, tute, need)
                if value > best:
                    best = value
                    if best >= need:
                        break
        self._bounds[key] = (best, high) if best >= need else (low, best)
        return best

    def _follow(self, mine: int, theirs: int, led: int, songs: int, tute: int, need: int) -> int:
        """The same bound, for the leader, once `led` is on the table."""
        following = theirs & SUIT_OF[led]
        taking = following & ABOVE[led] if following else theirs & self._trumps
        answers, worst, last = taking or following or theirs, 2 * _TUTE, 0
        while answers:
            card = answers & -answers
            answers ^= card
            if last and card & SUIT_OF[last] and not POINTS[card] and not (mine | led) & (card - last):
                continue  # the same as the blank below it
            last, pot = card, 2 * (POINTS[led] + POINTS[card])
            if taking:
                value = -pot - self._lead(theirs ^ card, mine, songs, tute, 1 - need - pot)
            else:
                value = pot + self._lead(mine, theirs ^ card, songs, tute, need - pot)
            if value < worst:
                worst = value
                if worst < need:
                    break
        return worst

    def _leads(self, mine: int, theirs: int) -> list[int]:
        """Winners first, then the cheapest losers; one of each run of equal blanks."""
        winners, losers, last = [], [], 0
        for card in each(mine):
            if last and card & SUIT_OF[last] and not POINTS[card] and not theirs & (card - last):
                continue
            last = card
            if theirs & (ABOVE[card] if theirs & SUIT_OF[card] else self._trumps):
                losers.append(card)
            else:
                winners.append(card)
        losers.sort(key=POINTS.__getitem__)
        return winners[::-1] + losers
