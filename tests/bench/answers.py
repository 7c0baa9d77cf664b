"""Prints 4,000 answers of 3 to 9 disks, as `lists` or `sentences`. One in four has lost a move."""
import json
import random
import sys


def solve(n, a, b, c):
    return solve(n - 1, a, c, b) + [[n, a, b]] + solve(n - 1, c, b, a) if n else []


random.seed(1)
for number in range(4000):
    n = random.randint(3, 9)
    moves = solve(n, 0, 2, 1)
    if number % 4 == 0:
        del moves[random.randrange(len(moves))]
    answer = (f"To move {n} disks from peg 0 to peg 2, first move the {n - 1} smaller ones to peg 1.\n"
              f"That takes {2 ** n - 1} moves in all.\n\nmoves = {moves}\n")
    if sys.argv[1] == "sentences":
        answer = f"Here is the solution for {n} disks:\n\n" + "".join(
            f"Move disk {disk} from Peg {a + 1} to Peg {b + 1}\n" for disk, a, b in moves)
    print(json.dumps({"id": number, "n": n, "answer": answer}))
