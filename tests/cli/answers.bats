#!/usr/bin/env bats
load helpers

RIGHT='[[1, 0, 1], [2, 0, 2], [1, 1, 2]]'

@test "answers: line numbers stay those of the reply, and tags may be in any case" {
    printf '<THINK>\nmoves = %s\n</Think>\nSo:\nmoves = [\n [1, 0, 1], # [9, 9, 9]\n [2,\n 0, 1]]\n' "$RIGHT" >reply
    expect 1 huger-check -p hanoi -n 2 -f json reply
    json '.fault | .code, .step, .line' 'larger-on-smaller 2 7'
}

@test "answers: a draft that was read before its closing tag came never passes" {
    { huger-gen -p hanoi 2 && printf '</think>\nI give up.\n'; } >reply
    expect 1 huger-check -p hanoi -n 2 reply
    expect_shell 1 'cat reply | huger-check -p hanoi -n 2'
}

@test "answers: a table's states are checked" {
    sed 's/^4,0,2,,2 1,3/4,0,2,,1 2,3/' "$FIXTURES/answers/csv-states.txt" >table
    expect 1 huger-check -p hanoi -n 3 -f json table
    json '.fault | .code, .step' 'wrong-state 4'
}

@test "answers: paths, fields and an array, with all that Python writes" {
    python3 - "$RIGHT" <<'END'
import json, sys
ids = [2**70, "\ud800é", float("nan"), {"a": [1.5]}]
records = [{"key": i, "meta": {"disks": 2}, "loss": float("-inf"), "choices": [{"text": "\udc00 moves = " + sys.argv[1]}]} for i in ids]
records += [{"key": 5, "meta": {}, "choices": [{"text": "A -> C"}]}, {"key": 6, "meta.disks": 1, "meta": {"disks": 9}, "choices.0.text": "A -> C"}]
json.dump(records, open("array", "w"), indent=1)
open("lines", "w").write("".join(json.dumps(r) + "\n" for r in records))
END
    for file in array lines; do
        expect 1 huger-check -p hanoi --jsonl choices.0.text --field id=key --field n=meta.disks $file
        equal "$(grep -oP '"id":\K.*?,"ok":\w+' out | paste -sd ' ')" \
            '1180591620717411303424,"ok":true "\ud800\u00e9","ok":true NaN,"ok":true {"a":[1.5]},"ok":true 5,"ok":false 6,"ok":true'
        has out 'has no \"meta.disks\"'
    done
}

@test "answers: a record with no size is a bad record" {
    printf '%s\n' '{"N": 8, "a": "A -> C"}' '{"a": "<think>\n#huger-trace 1 puzzle=hanoi n=1\n</think>A -> C"}' \
        '{"a": "#huger-trace 1 puzzle=hanoi n=1\n1 0 2"}' '{"start": "/1/", "a": "B -> C"}' >records
    expect 1 huger-check -p hanoi --jsonl a records
    json '.reward, (.error // "" | test("no size"))' '0 true 0 true 0 true 1 false'
}

# scores REPLY WANTED [OPTION...]: the reward, the fault and the moves made, for two disks.
scores() {
    printf '%s' "$1" | jq -Rsc '{n: 2, a: .}' | huger-check -p hanoi --jsonl a "${@:3}" >out || true
    json '.reward, .fault.code, .runs[0].moves' "$2"
}

@test "answers: rewards" {
    scores 'moves = [[1,0,1],[2,0,2],[1,1,2]]' '1 null 3'
    scores 'moves = [[1,0,2],[1,2,1],[2,0,2],[1,1,2]]' '0.875 null 4'
    scores 'moves = [[1,0,1],[2,0,2],[2,1,2]]' '0.4999 wrong-disk 3'
    scores 'moves = [[1,0,1],[2,0,2]]' '0.3333 unfinished 2'
    scores 'move = [1,0,1]' '1 null 1' --ignore goal --require optimal
    scores 'move = [1,0,3]' '0 not-optimal 1' --ignore goal --require optimal --pegs 4
}

@test "answers: boxes" {
    scores 'I could play A to B. \boxed{A C}' '0 not-optimal 1' --ignore goal --require optimal
    scores 'Draft: \boxed{A C, A B}. Final: \boxed{A \to B, A \to C, B \to C}, so \boxed{2^2 - 1 = 3}.' '1 null 3'
    scores '\boxed{[A B]} and \boxed{[A C]} and \boxed{[B C]}' '1 null 3'
    scores '\boxed{\begin{aligned} &\text{Move disk 1 from A to B} \\ &\text{Move disk 2 from A to C} \end{aligned}}' '0.3333 unfinished 2'
    scores '\boxed{A->B, A->C, B->C} \boxed{\text{3 moves from A to C}}' '1 null 3'
    scores '\boxed{moves = [[1,0,1],[2,0,2],[1,1,2]]}' '1 null 3'
    scores 'moves = [[1,0,1],[2,0,2],[1,1,2]] or rather \boxed{A->B, A->C}' '0.3333 unfinished 2'
    scores '\boxed{A->B, A->C} or rather moves = [[1,0,1],[2,0,2],[1,1,2]]' '1 null 3'
    scores $'A -> B\nA -> C\nB -> C\nThat makes \\boxed{3} moves.' '1 null 3'
}

@test "answers: a reply that is cut off" {
    scores '<think>A -> B, A -> C, B -> C' '0 cut-off 0'
    scores 'moves = [[1,0,1],[2,0,2],[1,1' '0.3333 cut-off 2'
    scores 'moves = [[1,0,1],[2,0,2],[1,1,2]' '0.4999 cut-off 3'
    scores '\boxed{A->B, A->C, B-' '0.3333 cut-off 2'
    scores 'moves = [[1,0,1],[2,0,1],[1,1' '0.1667 larger-on-smaller 1'
}

@test "answers: turns, the last message, and a table for each group" {
    cat >records <<'END'
{"n": 2, "model": "m10", "c": ["<think>A C?</think>\\boxed{A B}", "<think>B A?</think>\\boxed{A C}", "<think>.</think>\\boxed{B C}"]}
{"n": 2, "model": "m10", "c": ["<think>Two</think>move = [1,0,1]", "move = [2,0,2]", "<think>And then"]}
{"n": 2, "model": "m9", "c": ["Ready.", "move = [1,0,1]", "move = [2,0,2]", "move = [1,1,2]", "Done!"]}
END
    expect 1 huger-check -p hanoi --jsonl c --field group=model records
    json '.group, .fault.code, .runs[0].moves' 'm10 null 3 m10 cut-off 2 m9 null 3'
    expect 1 huger-check -p hanoi --jsonl c --field group=model -f text records
    equal "$(grep -E '^(group|2 disks)' out | xargs)" 'group m9 2 disks 1 100.0% 1.000 - 1.000 0.0% 0 group m10 2 disks 2 50.0% 0.833 - 1.000 35.4% 1'
    echo '{"n": 1, "completion": [{"content": "A -> B"}, {"content": "A -> C"}]}' >chat
    expect 0 huger-check -p hanoi --jsonl completion.-1.content chat
}

@test "answers: each kind of record that harnesses hold earns 1 only if it is right" {
    expect 1 huger-check -p hanoi --jsonl answer "$FIXTURES/answers/replies.jsonl"
    diff <(jq -c '[.id, .right]' "$FIXTURES/answers/replies.jsonl") <(jq -c '[.id, .reward == 1]' out)
}

# verdicts [OPTION...]: each line of standard input is a verdict with its code, a bar, and a record's members.
verdicts() {
    cat >cases
    sed "s/^[^|]*|/{/; s/\$/}/; s/RIGHT/$RIGHT/g" cases >records
    huger-check -p hanoi --jsonl a "$@" records >out || (($? == 1))
    jq -r '"\(.verdict) \(.fault.code)"' out | paste -d'|' - <(cut -d'|' -f2- cases) | diff cases -
}

@test "answers: the record decides the game" {
    verdicts <<'END'
fail no-such-peg|"start": "1//2", "a": "moves = [[1, 7, 9]]"
fail no-such-peg|"start": "/1/2", "a": "Move disk 1 from Y to Z"
pass null|"start": "/1/2", "a": "moves = [[1, 2, 3]]"
unsure empty-peg|"start": "2,1//", "goal": "2/1/", "a": "moves = [[1, 1, 2]]"
fail empty-peg|"start": "2,1//", "goal": "2/1/", "pegs": [0, 1, 2], "a": "moves = [[1, 1, 2]]"
unsure wrong-disk|"start": "/1/2", "a": "moves = [[0, 1, 2]]"
fail same-peg|"start": "//1", "goal": "/1/", "pegs": [0, 1, 2], "a": "1. Move disk 1 from 2 to 2"
pass null|"start": "2/1/", "a": "| Step | Disk | From | To |\n|---|---|---|---|\n| 1 | 2 | 0 | 2 |\n| 2 | 1 | 1 | 2 |"
unsure empty-peg|"start": "/3/2/4/1", "goal": "/4,3,2,1///", "pegs": "A,B,C,D,E", "a": "3 A B\n4 B D\n3 B A\n2 B C\n1 B E"
fail no-such-peg|"n": 1, "pegs": ["L", "M", "R"], "a": "Move disk 1 from A to C"
fail unfinished|"start": "3,2,1//", "a": "#huger-trace 1 puzzle=hanoi n=3 goal=3,2//1\n1 0 2"
END
    echo 'names: {pegs: [1, 2, 3, 4]}' >c.yaml
    verdicts -c c.yaml <<'END'
pass null|"n": 2, "goal": 2, "a": "1 -> 3\n1 -> 2\n3 -> 2"
fail no-such-peg|"n": 2, "goal": 2, "a": "1 -> 0\n1 -> 2\n0 -> 2"
fail no-such-peg|"n": 2, "a": "A -> B\nA -> C\nB -> C"
END
}

@test "answers: only the final reply counts" {
    verdicts --field finish=why <<'END'
fail no-moves|"n": 2, "why": "stop", "a": "<reasoning>moves = RIGHT</reasoning>I give up."
fail no-moves|"n": 2, "why": "stop", "a": "[THINK]moves = RIGHT[/THINK]I give up."
pass null|"n": 2, "why": "stop", "a": "<answer>moves = RIGHT</answer>\n<reasoning>A -> C is wrong.</reasoning>"
pass null|"n": 2, "why": "stop", "a": "<|channel|>final<|message|>A -> B\nA -> C\nB -> C<|return|>"
fail cut-off|"n": 2, "why": "stop", "a": "<|channel|>analysis<|message|>moves = RIGHT"
fail no-moves|"n": 2, "why": "stop", "a": "analysismoves = RIGHTassistantfinalI give up"
fail cut-off|"n": 2, "why": "length", "a": "moves = RIGHT"
fail cut-off|"n": 2, "why": "MAX_TOKENS", "a": "C -> A"
fail no-moves|"n": 2, "why": null, "a": null
fail no-moves|"n": 2, "why": null, "a": [{"role": "assistant", "content": null, "reasoning_content": "moves = RIGHT"}]
pass null|"n": 2, "why": null, "a": [{"role": "assistant", "content": [{"type": "text", "text": "moves = RIGHT"}]}, {"role": "tool", "content": "A -> C"}]
fail not-checked|"n": 2, "why": null, "a": [{"text": "moves = RIGHT"}]
END
}

@test "answers: a final answer, an extended list, and what does not displace an answer" {
    verdicts <<'END'
fail unfinished|"n": 2, "a": "moves = RIGHT\nNo. My FINAL ANSWER is: A -> B"
pass null|"n": 2, "a": "A -> C first? No.\n### Final Answer\nThe moves are:\n```\nA -> B\nA -> C\nB -> C\n```"
pass null|"n": 2, "a": "moves = RIGHT\nThat is my final answer. First, move disk 1 from A to B."
pass null|"n": 2, "a": "moves = RIGHT\nFinal answer: 3 moves take both disks from peg 0 to peg 2"
pass null|"n": 2, "a": "moves = RIGHT\nFinal answer: \\boxed{3}\nAs a check, disk 1 goes from 0 to 1 first."
unsure unfinished|"n": 2, "a": "moves = RIGHT\nHere is my final answer, corrected:\n[[1, 0, 2]]"
fail unfinished|"n": 2, "a": "moves = RIGHT\nFinal answer:\n| Disk | From | To |\n| 1 | A | C |\n| 2 | A | B |"
fail unfinished|"n": 2, "a": "<answer>RIGHT</answer> No: <final_answer>[[1, 0, 2]]"
fail unfinished|"n": 2, "a": "<answer>RIGHT</answer> No: <answer>[[1, 0, 2]]"
pass null|"n": 2, "a": "moves = RIGHT\n**Final answer:**\nPeg 0: []\nPeg 1: []\nPeg 2: [2, 1]"
pass null|"n": 2, "a": "Final answer: RIGHT\n\nHere [1, 0, 1] moves disk 1 from peg 0 to peg 1."
pass null|"n": 2, "a": ["0 -> 1\n0 -> 2\n1 -> 2\nNow peg 2 holds [2, 1]."]
unsure unreadable-line|"n": 2, "a": "moves = RIGHT\nmoves[0] = [1, 0, 2]"
unsure unreadable-line|"n": 2, "a": "moves = RIGHT + [[2, 2, 0]]"
unsure unreadable-line|"n": 2, "a": "moves = RIGHT\nmoves += [[1, 2, 0]]"
unsure unreadable-line|"n": 2, "a": "moves = [[1, 0, 1]]\nmoves.extend(rest())"
pass null|"n": 2, "a": "moves = RIGHT\nIn code:\ndef f(): moves.append([n, a, b])\nmoves = []\nf()"
pass null|"n": 2, "a": "moves = RIGHT\nnext_moves = [[1, 2, 0]]"
pass null|"n": 2, "a": "A -> B\nA -> C\nB -> C\n<answer>3</answer>"
pass null|"n": 2, "a": "optimal_moves = RIGHT"
pass null|"n": 2, "a": "moves = RIGHT\n<answer>3</answer>"
pass null|"n": 2, "a": ["A: [2, 1], so [A B]", "Now [A C].", "Last: [B, C]"]
END
}

@test "answers: a null reply counts in the size table" {
    printf '{"n": 1, "a": %s}\n' '"A -> C"' null null null >records
    expect 1 huger-check -p hanoi --jsonl a -f text records
    grep -qE '^1 disk +4 +25.0%' out
}

@test "answers: every next move from a scrambled position gets the search's verdict" {
    expect 0 python3 "$ROOT/tests/cli/scrambles.py" next_moves "$ROOT/docs/recipes"
}

@test "answers: shortest solutions from scrambled positions earn 1" {
    expect 0 python3 "$ROOT/tests/cli/scrambles.py" solutions "$ROOT/docs/recipes"
}

@test "answers: the Python recipe gives each reward to its own answer, in threads and forked workers" {
    expect 0 python3 "$ROOT/tests/cli/scrambles.py" workers "$ROOT/docs/recipes"
}

@test "answers: progress rises with each right move, and is 1 only at the goal" {
    for moves in 0 1 4 6 7; do
        huger-gen -p hanoi 3 | head -n $((moves + 1)) >$moves.trace
    done
    { cat 7.trace && echo '3 2 0' | tr 2 1; } >8.trace
    expect 1 huger-check -p hanoi -n 3 -f json ./*.trace
    json .progress '0 0.1429 0.5714 0.8571 1 0.9999'
    expect 1 huger-check -p hanoi -n 3,3 -f json 7.trace
    json .progress 0.5
    expect_shell 1 "printf '1 0 2\n2 0 1\n3 0 3\n' | huger-check -p hanoi -n 3 --pegs 4 --pattern '{disk} {from} {to}' -f json"
    json '.progress >= 0.3333' true
}

# plan N: Hanoi as a planner writes it.
plan() {
    huger-gen -p hanoi "$1" | awk -v n="$1" '
        BEGIN { for (p = 0; p < 3; p++) at[p, 0] = "peg" p + 1; for (d = n; d > 0; d--) at[0, ++height[0]] = "d" d }
        !/^#/ { print "(move d" $1, at[$2, --height[$2]], at[$3, height[$3] + 0] ")"; at[$3, ++height[$3]] = "d" $1 }'
}

@test "answers: a PDDL plan passes, however long, and not with any one name changed" {
    for n in 2 3 13 14; do
        plan $n >right
        expect 0 huger-check -p hanoi -n $n --require optimal right
    done
    mkdir wrong
    for line in {1..7}; do
        for field in 2 3 4; do
            for name in d1 d2 d3 peg1 peg2 peg3; do
                plan 3 | tr -d ')' | awk -v line="$line" -v field=$field -v name=$name \
                    'NR == line { if ($field == name) exit 1; $field = name } { print $0 ")" }' >"wrong/$line-$field-$name" ||
                    rm "wrong/$line-$field-$name"
            done
        done
    done
    expect 1 huger-check -p hanoi -n 3 -f json wrong
    equal "$(jq .ok out | uniq -c | xargs)" '105 false'
}

@test "answers: a report is the same on any number of threads" {
    for file in "$FIXTURES"/{samples,lines,drawings,answers}/*.txt; do jq -Rsc '{n: 3, a: .}' "$file"; done >records
    expect 1 huger-check -p hanoi -j 1 --jsonl a records
    mv out one
    expect 1 huger-check -p hanoi -j 5 --jsonl a records
    cmp out one
    expect 1 huger-check -j 1 "$FIXTURES/samples"
    mv out one
    expect 1 huger-check -j 3 "$FIXTURES/samples"
    cmp out one
}

@test "answers: a file of records is never taken for one reply" {
    printf '%s\n' '{"n": 2, "out": "moves = [[2, 0, 2]]"}' '{"n": 1, "out": "<answer>A -> C</answer>"}' >lines.jsonl
    jq -s . lines.jsonl >array.json
    { echo && sed 's/$/\r/' lines.jsonl; } >windows.jsonl
    for file in lines.jsonl array.json windows.jsonl; do
        expect 2 huger-check -p hanoi "$file"
        has err 'score them with --jsonl'
    done
    expect 2 huger-check -p hanoi --jsonl lines.jsonl </dev/null
    has err '--jsonl answer lines.jsonl'
    # A program may print its own moves as JSON.
    printf '%s\n' '{"from": "A", "to": "B"}' '{"from": "A", "to": "C"}' '{"from": "B", "to": "C"}' >moves.jsonl
    expect 0 huger-check -p hanoi -n 2 moves.jsonl
}
