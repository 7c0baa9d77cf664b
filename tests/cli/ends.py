#!/usr/bin/env python3
"""Tries every mix of --pegs, --allow, --start and --goal on the programs, against a search of its own.

usage: ends.py [SEED]

huger-gen must write a shortest legal way between the ends. Given the same options, huger-check must know its
length and find a wasted move in a longer way, and huger-render must write it back unchanged.
"""
import itertools
import json
import random
import subprocess
import sys
from collections import deque
from typing import Iterator, NamedTuple, Optional

Position = tuple[int, ...]  # the peg of each disk, from the smallest up
Move = tuple[int, int]

PEG_COUNTS = (3, 4, 5)
ALLOWANCES = ("unset", "adjacent", "cyclic", "listed")
STARTS = ("unset", "peg", "position")
GOALS = ("unset", "peg", "position", "any")


class Game(NamedTuple):
    options: list[str]
    disks: int
    allowed: list[Move]
    start: Position
    goals: set[Position]


def play(position: Position, move: Move) -> Optional[Position]:
    """None where the move breaks the rule."""
    source, target = move
    if source not in position or target in position[:position.index(source)]:
        return None
    disk = position.index(source)
    return position[:disk] + (target,) + position[disk + 1:]


def neighbours(game: Game, position: Position) -> Iterator[tuple[Move, Position]]:
    for move in game.allowed:
        after = play(position, move)
        if after is not None:
            yield move, after


def shortest_way(game: Game, start: Position) -> list[Move]:
    ways: dict[Position, list[Move]] = {start: []}
    queue = deque([start])
    while queue[0] not in game.goals:
        position = queue.popleft()
        for move, after in neighbours(game, position):
            if after not in ways:
                ways[after] = ways[position] + [move]
                queue.append(after)
    return ways[queue[0]]


def spell(position: Position, pegs: int) -> str:
    from_largest = range(len(position), 0, -1)
    return "/".join(",".join(str(disk) for disk in from_largest if position[disk - 1] == peg) for peg in range(pegs))


def allowed_moves(kind: str, pegs: int, chance: random.Random) -> list[Move]:
    every = list(itertools.permutations(range(pegs), 2))
    if kind == "adjacent":
        return [(source, target) for source, target in every if abs(source - target) == 1]
    if kind == "cyclic":
        return [(peg, (peg + 1) % pegs) for peg in range(pegs)]
    if kind == "listed":  # a ring through all the pegs, so that there is always a way, and two moves more
        ring = chance.sample(range(pegs), pegs)
        return sorted({*zip(ring, ring[1:] + ring[:1]), *chance.sample(every, 2)})
    return every


def invent_game(pegs: int, allowance: str, start_kind: str, goal_kind: str, chance: random.Random) -> Game:
    disks = chance.randint(2, 4)
    options = ["-p", "hanoi", "--pegs", str(pegs)]
    allowed = allowed_moves(allowance, pegs, chance)
    if allowance == "listed":
        options += ["--allow", ",".join(f"{source}-{target}" for source, target in allowed)]
    elif allowance != "unset":
        options += ["--allow", allowance]

    def invent_end(option: str, kind: str, usual_peg: int) -> Position:
        if kind == "position":
            position = tuple(chance.randrange(pegs) for _ in range(disks))
            options.extend([option, spell(position, pegs)])
            return position
        if kind == "peg":
            peg = chance.randrange(pegs)
            options.extend([option, str(peg)])
            return (peg,) * disks
        return (usual_peg,) * disks

    start = invent_end("--start", start_kind, 0)
    if goal_kind == "any":
        options += ["--goal", "any"]
        goals = {(peg,) * disks for peg in range(pegs)} - {start}
    else:
        goals = {invent_end("--goal", goal_kind, pegs - 1)}
    return Game(options, disks, allowed, start, goals)


def run(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), f"{command[0]} exits {done.returncode}: {done.stderr}"
    return done.stdout


def check(game: Game, trace: str) -> dict:
    options = [*game.options, "-n", str(game.disks), "--require", "optimal", "-f", "json"]
    return json.loads(run(["huger-check", *options], trace))


def try_generator(game: Game, fewest: int) -> str:
    trace = run(["huger-gen", *game.options, str(game.disks)])
    lines = [line.split() for line in trace.splitlines() if not line.startswith("#")]
    assert len(lines) == fewest, f"huger-gen writes {len(lines)} moves, and the fewest are {fewest}"
    position = game.start
    for _, source, target in lines:
        ways_on = dict(neighbours(game, position))
        move = (int(source), int(target))
        assert move in ways_on, f"huger-gen makes the move {move} in {position}"
        position = ways_on[move]
    assert position in game.goals, f"huger-gen ends in {position}"
    return trace


def try_longer_way(game: Game, header: str, fewest: int, chance: random.Random) -> None:
    """Wanders for some moves, and then takes the shortest way from there."""
    moves: list[Move] = []
    first_wasted = None
    position = game.start
    while first_wasted is None:
        move, position = chance.choice(list(neighbours(game, position)))
        moves.append(move)
        if len(moves) + len(shortest_way(game, position)) > fewest:
            first_wasted = len(moves)
    moves += shortest_way(game, position)
    lines = [" ".join(word for word in header.split() if not word.startswith("moves="))]
    position = game.start
    for source, target in moves:
        lines.append(f"{position.index(source) + 1} {source} {target}")
        position = dict(neighbours(game, position))[source, target]
    fault = check(game, "\n".join(lines) + "\n#end\n")["fault"]
    assert fault is not None, f"huger-check passes {moves}"
    assert (fault["code"], fault["step"]) == ("not-optimal", first_wasted), f"huger-check says of {moves}: {fault}"


def try_game(game: Game, chance: random.Random) -> None:
    fewest = len(shortest_way(game, game.start))
    trace = try_generator(game, fewest)
    report = check(game, trace)
    assert report["verdict"] == "pass", f"huger-check says: {report['fault']}"
    assert report["runs"][0]["optimal_moves"] == fewest, f"huger-check has other figures: {report['runs']}"
    try_longer_way(game, trace.splitlines()[0], fewest, chance)
    rendered = run(["huger-render", *game.options, "-n", str(game.disks), "-f", "trace"], trace)
    assert rendered == trace, f"huger-render writes:\n{rendered}"


def main() -> int:
    seed = sys.argv[1] if len(sys.argv) > 1 else "1"
    mixes = list(itertools.product(PEG_COUNTS, ALLOWANCES, STARTS, GOALS))
    wrong = 0
    for mix in mixes:
        chance = random.Random(f"{seed} {mix}")
        game = invent_game(*mix, chance)
        try:
            try_game(game, chance)
        except AssertionError as error:
            print(f"{' '.join(game.options)}, {game.disks} disks: {error}")
            wrong += 1
    print(f"{wrong} of {len(mixes)} mixes are wrong")
    return 1 if wrong > 0 else 0


if __name__ == "__main__":
    sys.exit(main())
