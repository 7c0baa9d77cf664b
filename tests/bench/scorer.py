"""What an evaluator of models would write: the last list of moves, replayed on three lists."""
import json
import re
import sys

for line in sys.stdin:
    record = json.loads(line)
    n, text = record["n"], record["answer"]
    pegs, ok = [list(range(n, 0, -1)), [], []], True
    for move in re.findall(r"\[(\d+),\s*(\d+),\s*(\d+)\]", text[text.rfind("moves = ["):]):
        disk, source, target = map(int, move)
        ok = max(source, target) < 3 and pegs[source][-1:] == [disk] and pegs[target][-1:] >= [disk][:len(pegs[target])]
        if not ok:
            break
        pegs[target].append(pegs[source].pop())
    print(json.dumps({"id": record["id"], "ok": ok and len(pegs[2]) == n}))
