"""Scores replies to scrambled problems, and compares each result with a search of this file's own."""
import collections
import functools
import json
import multiprocessing
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[2])
import huger_reward  # noqa: E402


def legal_moves(position):
    for source, disks in enumerate(position):
        for target, below in enumerate(position):
            if disks and source != target and (not below or below[-1] > disks[-1]):
                yield disks[-1], source, target


def after(position, move):
    pegs = list(position)
    pegs[move[1]], pegs[move[2]] = pegs[move[1]][:-1], pegs[move[2]] + (move[0],)
    return tuple(pegs)


@functools.cache
def distances(goal):
    known, queue = {goal: 0}, collections.deque([goal])
    while queue:
        position = queue.popleft()
        for near in (after(position, move) for move in legal_moves(position)):
            if near not in known:
                known[near] = known[position] + 1
                queue.append(near)
    return known


def ends_of(problem):
    return (tuple(map(tuple, problem[end])) for end in ("start", "goal"))


def best_moves(position, goal):
    distance = distances(goal)
    return [move for move in legal_moves(position) if distance[after(position, move)] < distance[position]]


def shortest_solution(problem, chance):
    position, goal = ends_of(problem)
    moves = []
    while position != goal:
        moves.append(chance.choice(best_moves(position, goal)))
        position = after(position, moves[-1])
    return moves


def problems():
    for pegs in range(3, 7):
        for disks in range(1, 5):
            yield from huger_reward.make_problems(8, disks, pegs, seed=10 * pegs + disks)


def replies(moves, names, is_whole):
    """The same moves in each of the usual forms."""
    lists = [[disk, names[source], names[target]] for disk, source, target in moves]
    yield f"moves = {lists}" if is_whole else f"move = {lists[0]}"
    yield "\n".join(f"Move disk {disk} from peg {source} to peg {target}" for disk, source, target in lists)
    yield " ".join(f"\\boxed{{{source} {target}}}" for _, source, target in lists)


def records(problem, moves, is_whole, right):
    pegs = len(problem["pegs"])
    game = {"start": problem["start"], "goal": problem["goal"], "right": right}
    from_one = list(range(1, pegs + 1))
    names_the_highest = any(pegs - 1 in move[1:] for move in moves)
    for names in problem["pegs"], list("ABCDEF"[:pegs]), from_one:
        for reply in replies(moves, names, is_whole):
            yield {**game, "pegs": names, "reply": reply}
            if names != from_one or names_the_highest:
                yield {**game, "reply": reply}


def assert_scored(cases, *options):
    text = "".join(json.dumps(case) + "\n" for case in cases)
    done = subprocess.run(["huger-check", "-p", "hanoi", "--jsonl", "reply", *options], input=text, text=True,
                          capture_output=True, check=False)
    results = list(map(json.loads, done.stdout.splitlines()))
    assert len(results) == len(cases) > 1000, done.stderr
    wrong = [(case, result["read_as"]) for case, result in zip(cases, results) if (result["reward"] == 1) != case["right"]]
    assert not wrong, (len(wrong), len(cases), random.Random(0).sample(wrong, min(len(wrong), 12)))


def next_moves():
    cases = []
    for problem in problems():
        start, goal = ends_of(problem)
        best = best_moves(start, goal)
        for source in problem["pegs"]:
            for target in problem["pegs"]:
                move = (start[source][-1] if start[source] else 1, source, target)
                cases += records(problem, [move], False, move in best)
    assert_scored(cases, "--ignore", "goal", "--require", "optimal")


def solutions():
    chance = random.Random(37)
    cases = []
    for problem in problems():
        moves = shortest_solution(problem, chance)
        cases += records(problem, moves, True, True)
        if len(moves) > 1:
            cases += records(problem, moves[:-1], True, False)
    assert_scored(cases)


def gets_its_own_reward(number):
    problem = huger_reward.make_problems(1, 1 + number % 4, 3 + number % 3, seed=number)[0]
    moves = [list(move) for move in shortest_solution(problem, random.Random(number))]
    is_right = number % 3 > 0
    return (huger_reward.reward(problem, f"moves = {moves}" if is_right else "I give up.") == 1) == is_right


def in_threads(first):
    with ThreadPoolExecutor(8) as threads:
        return all(threads.map(gets_its_own_reward, range(first, first + 200)))


def workers():
    for problem in huger_reward.make_problems(200, 1):
        assert problem["start"] != problem["goal"] and huger_reward.reward(problem, problem["prompt"]) < 0.5
    with ThreadPoolExecutor(1) as background:
        busy = background.submit(in_threads, 0)
        with multiprocessing.get_context("fork").Pool(3) as pool:
            assert all(pool.map(in_threads, range(200, 1400, 200)))
        assert busy.result() and in_threads(1400)


globals()[sys.argv[1]]()
