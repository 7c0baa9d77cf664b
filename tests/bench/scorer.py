"""What an evaluator of models would write: one regex for `lists` or `sentences`, replayed on three lists."""
import json
import re
import sys

LISTS = sys.argv[1] == "lists"
MOVE = re.compile(r"\[(\d+),\s*(\d+),\s*(\d+)\]" if LISTS else r"Move disk (\d+) from Peg (\d+) to Peg (\d+)")
for line in sys.stdin:
    record = json.loads(line)
    n, text = record["n"], record["answer"]
    pegs, ok = ([] if LISTS else [[]]) + [list(range(n, 0, -1)), [], []], True
    for move in MOVE.findall(text[text.rfind("moves = ["):] if LISTS else text):
        disk, source, target = map(int, move)
        ok = max(source, target) < len(pegs) and pegs[source][-1:] == [disk] and pegs[target][-1:] >= [disk][:len(pegs[target])]
        if not ok:
            break
        pegs[target].append(pegs[source].pop())
    print(json.dumps({"id": record["id"], "ok": ok and len(pegs[-1]) == n}))
