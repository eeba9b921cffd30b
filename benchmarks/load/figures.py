"""A run in figures, and the targets that it misses."""

import statistics
from collections.abc import Iterable

from benchmarks.load.evening import MOVE_SECONDS, Run
from bot.ui.buttons import Verb
from tests.rigs.crowd import Press

# The live table's targets. Chat tables have none, since the platforms' rate caps come first.
NEXT_SCREEN_MS, MEMORY_MB, GROUP_HAND_SECONDS = 150, 350, 155
CPU_SHARE = 1 / 3  # of a chat move's
PACE_SHARE = 0.95  # so that no target is met by playing less


def _waits(presses: Iterable[Press], until: str) -> list[float]:
    """In ms."""
    moments = ((getattr(p.tap if until == "acknowledged" else p, until), p.tap.sent) for p in presses)
    return [(moment - sent) * 1000 for moment, sent in moments if moment is not None]


def _p99(values: list[float]) -> float:
    return sorted(values)[int(len(values) * 0.99)] if values else float("inf")


def _spread(values: list[float]) -> str:
    return f"{statistics.median(values):.0f} / {_p99(values):.0f} / {max(values):.0f}" if values else "none"


def _fifths(memory: list[float]) -> list[float]:
    size = max(1, len(memory) // 5)
    return [statistics.mean(memory[start : start + size]) for start in range(0, len(memory) - size + 1, size)]


def figures(run: Run, baseline: Run | None) -> dict[str, str]:
    bot, workers, stand_ins, others = (f"{100 * cpu / run.seconds:.0f}%" for cpu in run.cpu)
    moves, platforms = run.moves.total(), ("discord", "telegram")
    shown = {
        "tables across platforms": str(run.across),
        "seconds": f"{run.seconds:.0f}",
        "presses": f"{len(run.presses):,}",
        "rematches": str(sum(press.verb == Verb.REMATCH for press in run.presses)),
        "moves a second: Discord, Telegram": ", ".join(
            f"{run.moves[p] / run.seconds:.1f}" for p in platforms
        ),
        "pictures a move": f"{run.pictures.total() / moves:.2f}",
        "ms to acknowledge: median / p99 / worst": _spread(_waits(run.presses, "acknowledged")),
        "ms to the next player's screen": _spread(_waits(run.presses, "next_screen")),
    }
    for platform in platforms:
        presses = (press for press in run.presses if press.platform == platform)
        shown[f"  after a press on {platform.title()}"] = _spread(_waits(presses, "next_screen"))
    shown["ms to the mover's own screen"] = _spread(_waits(run.presses, "own_screen"))
    for platform in platforms:
        shown[f"s to the public table on {platform.title()}"] = _spread(run.lags.get(platform, []))
    return shown | {
        "MB at most": f"{max(run.memory):.0f}",
        "MB in each fifth of the run": " ".join(f"{mb:.0f}" for mb in _fifths(run.memory)),
        "CPU ms a move, workers included": f"{1000 * run.cpu_a_move:.1f}",
        "  as a share of the baseline's": f"{run.cpu_a_move / baseline.cpu_a_move:.2f}" if baseline else "",
        "  for the bare requests": f"{1000 * run.bare_cpu:.1f}" if run.bare_cpu else "",
        "of one core: bot, its workers": f"{bot}, {workers}",
        "of one core: stand-ins, all else": f"{stand_ins}, {others}",
    }


def misses(run: Run, in_chats: Run | None) -> list[str]:
    """The targets that a live run misses. Within the rate caps, with no `in_chats`, only its pace counts."""
    pace = run.moves.total() / run.seconds * MOVE_SECONDS / run.tables
    targets = {f"tables moved less often than every {MOVE_SECONDS} s": pace > PACE_SHARE}
    if in_chats:
        targets |= {
            f"next screens took over {NEXT_SCREEN_MS} ms": _p99(_waits(run.presses, "next_screen"))
            < NEXT_SCREEN_MS,
            f"memory passed {MEMORY_MB} MB": max(run.memory) < MEMORY_MB,
            f"a move cost over {CPU_SHARE:.2f} of a chat move": run.cpu_a_move
            <= CPU_SHARE * in_chats.cpu_a_move,
        }
    return [miss for miss, met in targets.items() if not met]
