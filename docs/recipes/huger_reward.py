"""Makes Tower of Hanoi problems for a language model, and scores its replies with huger-check.

Copy this file beside your training script. `reward` may be called from many threads, and from forked workers.
"""
import json
import os
import random
import subprocess
import threading
from typing import Any, Dict, List, Optional, TypedDict


class Problem(TypedDict):
    """Each position lists the disks on each peg, from the bottom up. Disk 1 is the smallest."""

    pegs: List[int]
    start: List[List[int]]
    goal: List[List[int]]
    prompt: str


def make_problems(count: int, disks: int, pegs: int = 3, seed: int = 0) -> List[Problem]:
    """Returns problems that start from random positions, and end with every disk on the last peg."""
    if disks < 1 or not 3 <= pegs <= 8:
        raise ValueError("a problem needs one disk or more, and 3 to 8 pegs")
    chance = random.Random(seed)
    tower = list(range(disks, 0, -1))
    goal = [tower if peg == pegs - 1 else [] for peg in range(pegs)]
    problems: List[Problem] = []
    while len(problems) < count:
        start: List[List[int]] = [[] for _ in range(pegs)]
        for disk in tower:
            chance.choice(start).append(disk)
        if start != goal:
            problems.append(Problem(pegs=list(range(pegs)), start=start, goal=goal, prompt=_prompt(start)))
    return problems


def _prompt(start: List[List[int]]) -> str:
    last = len(start) - 1
    position = "".join(f"Peg {peg}: {disks}\n" for peg, disks in enumerate(start))
    return (
        f"Solve this Tower of Hanoi puzzle. The pegs are numbered from 0 to {last}, and disk 1 is the smallest.\n"
        f"Each peg's disks are listed from the bottom up.\n\n{position}\n"
        f"Move every disk to peg {last}, in as few moves as you can. A move takes the top disk of one peg to another\n"
        "peg. A disk may never lie on a smaller one.\n"
        "End your reply with all your moves in this form: moves = [[disk, from peg, to peg], ...]"
    )


class _Checker:
    """One huger-check process, which answers one record at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: Optional["subprocess.Popen[bytes]"] = None

    def check(self, record: Dict[str, Any]) -> Dict[str, Any]:
        line = json.dumps(record).encode() + b"\n"
        with self._lock:
            # The process is put back only after a whole exchange. So a call that is interrupted cannot leave its
            # answer for the next caller.
            process, self._process = self._process or self._start(), None
            try:
                answer = self._exchange(process, line)
            except BaseException:
                process.kill()
                raise
            self._process = process
        return answer

    @staticmethod
    def _start() -> "subprocess.Popen[bytes]":
        command = ["huger-check", "-c", os.devnull, "-p", "hanoi", "-j", "1", "--jsonl", "reply"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    @staticmethod
    def _exchange(process: "subprocess.Popen[bytes]", line: bytes) -> Dict[str, Any]:
        assert process.stdin is not None and process.stdout is not None
        # Nothing is left in a buffer, where a forked worker could send it a second time.
        while line:
            line = line[os.write(process.stdin.fileno(), line):]
        answer = process.stdout.readline()
        if not answer:
            raise RuntimeError("huger-check has stopped")
        result: Dict[str, Any] = json.loads(answer)
        return result


# A forked worker starts a checker of its own, and leaves its parent's untouched.
_checkers = [_Checker()]
os.register_at_fork(after_in_child=lambda: _checkers.append(_Checker()))


def check(problem: Problem, reply: Any, finish_reason: Optional[str] = None) -> Dict[str, Any]:
    """Returns huger-check's whole result. The reply is a text, a list of chat messages or content blocks, or None."""
    record = {"pegs": problem["pegs"], "start": problem["start"], "goal": problem["goal"],
              "reply": reply, "finish": finish_reason}
    result = _checkers[-1].check(record)
    if result["error"] is not None:
        raise ValueError(result["error"])
    return result


def reward(problem: Problem, reply: Any, finish_reason: Optional[str] = None) -> float:
    """Returns 1 for a shortest solution, over 0.5 for any other solution, and under 0.5 for all else."""
    return float(check(problem, reply, finish_reason)["reward"])
