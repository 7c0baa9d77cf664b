#!/usr/bin/env bats
# The web player as a way to teach recursion, and to play by hand.
load helpers

# An independent run of the pseudocode. Each stop is the marked line, the stack of calls and the moves made so far.
read -rd '' PSEUDOCODE <<'END' || true
def trace_of(name, *arguments, allowed=lambda source, target: True):
    stops, stack, made = [], [], []
    def stop(line): stops.append([line, list(stack), len(made)])
    def move(line, source, target): made.append((source, target)); stop("move a disk from " + line)
    def call(line, name, *values):
        if line: stop(f"{name}({line})")
        stack.append(f"{name}({', '.join('{' + ', '.join(map(str, sorted(v))) + '}' if isinstance(v, set) else str(v) for v in values)})")
        procedures[name](*values)
        stack.pop()
    def tower(n, s, t, h):
        stop("if n is 0, return")
        if n == 0: return
        if not all(allowed(a, b) for a in range(3) for b in range(3) if a != b): stop("if source to target is allowed:")
        if allowed(s, t):
            call("n − 1, source, helper, target", "SolveTower", n - 1, s, h, t); move("source to target", s, t)
            call("n − 1, helper, target, source", "SolveTower", n - 1, h, t, s)
        else:
            stop("otherwise:")
            call("n − 1, source, target, helper", "SolveTower", n - 1, s, t, h); move("source to helper", s, h)
            call("n − 1, target, source, helper", "SolveTower", n - 1, t, s, h); move("helper to target", h, t)
            call("n − 1, source, target, helper", "SolveTower", n - 1, s, t, h)
        stop("return")
    def pairs(n, a, b, c, sorts=False):
        stop("if n is 1:")
        if n == 1:
            move("a to c", a, c); move("a to b", a, b)
            if not sorts: move("c to b", c, b)
        else:
            stop("otherwise:")
            call("n − 1, a, b, c", "MoveStackOfPairs", n - 1, a, b, c); move("a to c", a, c); move("a to c", a, c)
            call("n − 1, b, a, c", "MoveStackOfPairs", n - 1, b, a, c); move("c to b", c, b)
            if not sorts: move("c to b", c, b)
            call("n − 1, a, b, c", "SolveHuger" if sorts else "MoveStackOfPairs", n - 1, a, b, c)
        stop("return")
    def length(n, pegs): return 1 if n == 1 else 10 ** 9 if pegs < 3 else min(2 * length(k, pegs) + length(n - k, pegs - 1) for k in range(1, n))
    def stewart(n, s, t, spares):
        stop("if n is 1:")
        if n == 1:
            move("source to target", s, t)
        else:
            for line in "otherwise:", "k = the best number of disks to park", "park = one of spares; rest = the others": stop(line)
            k = min([n - 1, *range(1, n - 1)], key=lambda k: 2 * length(k, len(spares) + 2) + length(n - k, len(spares) + 1))
            park, rest = min(spares), spares - {min(spares)}
            call("k, source, park, rest + target", "FrameStewart", k, s, park, rest | {t})
            call("n − k, source, target, rest", "FrameStewart", n - k, s, t, rest)
            call("k, park, target, rest + source", "FrameStewart", k, park, t, rest | {s})
        stop("return")
    procedures = {"SolveTower": tower, "MoveStackOfPairs": pairs, "SolveHuger": lambda *values: pairs(*values, True), "FrameStewart": stewart}
    call(None, name, *arguments)
    return stops
STOP = """[$('.statements [aria-current]').textContent.trim(), [...document.querySelectorAll('.calls li')].map(call => call.textContent),
  Number($('.caption').textContent.match(/\\d+/)[0])]"""
def after_clicks(*buttons):
    return run(f"{list(buttons)}.map(button => ($('.' + button).click(), {STOP}))")
END

@test "stepping: into, back, over and out agree with a run of the pseudocode" {
    { huger-gen -p hanoi 4 && huger-gen 3 && huger-gen -p hanoi --allow cyclic 3 && huger-gen -p hanoi --pegs 5 6 &&
        huger-gen -p hanoi --pegs 4 1; } | huger-render -o player.html
    browse <<END
$PSEUDOCODE
import random
random.seed(38)
traces = [trace_of("SolveTower", 4, 0, 2, 1), trace_of("SolveHuger", 3, 0, 1, 2),
          trace_of("SolveTower", 3, 0, 2, 1, allowed=lambda source, target: target == (source + 1) % 3),
          trace_of("FrameStewart", 6, 0, 4, {1, 2, 3}), trace_of("FrameStewart", 1, 0, 3, {1, 2})]
for number, stops in enumerate(traces, 1):
    visit(f"player.html#run={number}&move=0")
    waits_for(f"players[0].run === {number - 1}")
    assert after_clicks(*["into"] * (len(stops) + 1)) == stops + stops[-1:], number
    assert after_clicks(*["previous"] * (len(stops) - 1)) == stops[-2::-1], number
    at, buttons, expected = 0, [], []
    for _ in range(300):
        button = random.choice(["into"] * 5 + ["over", "over", "out"]) if at < len(stops) - 1 else "start"
        depth = len(stops[at][1]) + {"into": 1, "over": 0, "out": -1, "start": 0}[button]
        if button == "start": break
        at = next((later for later in range(at + 1, len(stops)) if len(stops[later][1]) <= depth), len(stops) - 1)
        buttons.append(button)
        expected.append(stops[at])
    assert after_clicks(*buttons) == expected, number
END
}

@test "stepping: the pseudocode makes the library's moves, whichever moves are allowed" {
    for allowed in 0-1,1-0,1-2,2-1 0-1,1-2,2-0 0-2,2-1,1-0 0-1,1-2,2-0,1-0 0-1,1-2,2-0,0-2 0-1,1-0,1-2,2-1,2-0 0-1,1-0,0-2,2-0 0-2,2-0,1-2,2-1,1-0; do
        huger-gen -p hanoi --allow $allowed 4
    done >games
    for pegs in 4 6 8; do huger-gen -p hanoi --pegs $pegs 20; done >>games
    huger-render -o player.html games
    browse <<'END'
visit("player.html")
assert run("""players[0].runs.map(run => run.root.moves === BigInt(run.moves.length) &&
  [...run.moves].every((_, index) => String(stepAt(placeOfMove(run.root, BigInt(index + 1))).move) === String(moveOf(run, index))))""") == [True] * 11
END
}

@test "stepping: keys, the address, and a call on the board, in both puzzles" {
    { huger-gen -p hanoi 4 && huger-gen 3 && huger-gen -p hanoi --pegs 4 5; } | huger-render -o player.html
    browse <<END
$PSEUDOCODE
UP, PAGE_UP, PAGE_DOWN = "\ue013", "\ue00e", "\ue00f"
texts = lambda selector: run(f"[...document.querySelectorAll('{selector}')].map(part => part.textContent)")
for number, stops, goal in (1, trace_of("SolveTower", 4, 0, 2, 1), "all the disks to peg 2"), (2, trace_of("SolveHuger", 3, 0, 1, 2), "black disks to peg 1"):
    visit(f"player.html#run={number}&move=0")
    shows(".rules", goal)
    press(DOWN, "i", PAGE_DOWN, PAGE_DOWN, PAGE_DOWN, DOWN, UP, PAGE_UP)
    assert run(STOP) == stops[3]
    waits_for(f"location.hash === '#run={number}&move=0&step=4'")
    ask("/refresh")
    assert run(STOP) == stops[3]
    press("u")
    assert len(run(STOP)[1]) == 1 and run(STOP)[2] > 0
    press("r", RIGHT, PAGE_DOWN, PAGE_DOWN, PAGE_UP)
    shows(".caption", "Move 2 ")
    press("?", RIGHT)
    shows(".keys", "over a whole call")
    press(ESCAPE)
    click(".help")
    click(".keys button")
    assert not run("\$('.keys').open")
    shows(".caption", "Move 2 ")
for place, call, arguments, roles, disks in [
        ("run=1&move=9", 2, "n = 3, source = 1, target = 2, helper = 0", ["helper", "source", "target"], "3 2 1"),
        ("run=2&move=1", 2, "n = 2, a = 0, b = 1, c = 2", ["a", "b", "c"], "B 2 C 3"),
        ("run=3&move=7", 2, "n = 3, source = 0, target = 3, spares = {2}", ["source", "", "spare", "target"], "5 4 3")]:
    visit("player.html#" + place)
    shows(".caption", f"Move {place[-1]} ")
    click(f".calls li:nth-child({call}) button")
    waits_for("location.hash.endsWith('&call=2')")
    ask("/refresh")
    assert text(".arguments").replace("\xa0", " ") == arguments, text(".arguments")
    assert texts(".role") == roles and texts(".shaded") == disks.split() and run("\$('.shade')")
    shows(".caption", f"Move {place[-1]} ")
visit("player.html#run=1&move=0")
shows(".title", "4 disks")
run("[...document.querySelectorAll('.call')].find(bar => bar.textContent === 'SolveTower(3, 1, 2, 0)').dispatchEvent(new Event('click'))")
assert run(STOP) == ["if n is 0, return", ["SolveTower(4, 0, 2, 1)", "SolveTower(3, 1, 2, 0)"], 8]
END
}

@test "stepping: it can be read at any size" {
    for size in 5 10 17; do huger-gen -p hanoi $size | huger-render -o $size.html; done
    huger-gen -p hanoi --steps 9223372036854775790-9223372036854775850 64 | huger-render -o 64.html
    echo 'names: {pegs: [The leftmost needle, The middle needle, The rightmost needle]}' >long.yaml
    huger-gen -p hanoi 4 | huger-render -c long.yaml -o long.html
    browse <<'END'
fits = "[...document.querySelectorAll('.caption, .calls, .calls button, .arguments, .statements')].every(part => part.scrollWidth <= part.clientWidth + 1)"
for width, height in (1920, 1080), (360, 700):
    screen(width, height)
    for page in "5", "10", "17", "64", "long":
        visit(page + ".html")
        press(RIGHT, RIGHT, RIGHT)
        assert run(fits) and run("document.documentElement.scrollWidth") <= width, (page, width)
        assert box(".call")["height"] >= 16 and run("new Set([...document.querySelectorAll('.tree text')].map(label => label.getAttribute('y'))).size") >= 3
        assert float(run("getComputedStyle($('.code')).fontSize")[:-2]) >= (24 if width > 360 else 12)
END
}

@test "stepping: a right game is no error, a fault is marked, and a dark background has light text" {
    { huger-gen 2 && huger-gen -a optimal 3; } | huger-render -o right.html
    huger-gen -p hanoi 3 | sed '4s/^1/2/' >misnamed
    echo 'visuals: {colors: {background: black}}' >dark.yaml
    expect 1 huger-render -c dark.yaml -o wrong.html misnamed
    browse <<'END'
visit("right.html#run=2&move=9")
shows(".doing", "These moves are right")
assert not run("$('.bad')") and run("$('.flag').hidden")
visit("wrong.html")
assert run("getComputedStyle(document.body).color") == "rgb(232, 230, 227)"
flag, line = box(".flag"), box(".seek")
assert abs((flag["x"] + flag["width"] / 2 - line["x"]) / line["width"] - 2 / 7) < 0.01
click(".flag")
shows(".message", "the top of peg 2 is disk 1")
assert run("$('.board').ariaLabel") == "Peg 0: 3. Peg 1: 2. Peg 2: 1." and run("$('.refused')")
press(END)
assert "top of peg" not in text(".message")
END
}

@test "by hand: the game is kept until it is restarted, and a slice counts from the game's start" {
    { huger-gen -p hanoi 3 && huger-gen 2; } | huger-render -o player.html
    huger-gen -p hanoi --steps 6-7 3 | huger-render -o slice.html
    browse <<'END'
ENTER = "\ue007"
for number in 1, 2:
    visit(f"player.html#run={number}&move=0")
    waits_for(f"players[0].run === {number - 1}")
    click(".take")
    press("0", "1", "0", "2")
    board = run("$('.board').ariaLabel")
    interruptions = [lambda: press(ENTER), lambda: press(ESCAPE, RIGHT, "t"), lambda: (click(".leave"), click(".take")),
                     lambda: press("t", *("np" if number == 1 else "pn"), "t"), lambda: ask("/refresh")]
    for interrupt in interruptions:
        interrupt()
        shows(".caption", "Move 2: ")
        assert run("$('.board').ariaLabel") == board
        waits_for("location.hash.endsWith('&hand')")
    right_click = [{"type": "pointerMove", "origin": find(".stage"), "x": 0, "y": 0}, {"type": "pointerDown", "button": 2}, {"type": "pointerUp", "button": 2}]
    ask("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": right_click}]})
    assert run("players[0].hand.held") is None
    click(".restart")
    ask("/refresh")
    shows(".caption", "Your turn, after 0 moves")
visit("slice.html")
press("t", "1", "2", "0", "2")
shows(".message", "Solved in 7 moves, 2 of them yours.")
END
}

@test "by hand: each hint is one move nearer by the library's distances" {
    for seed in 1 2 3; do
        huger-gen -a optimal --scramble $seed $((seed + 1))
        huger-gen -p hanoi -a optimal --scramble $seed --allow cyclic 3
        huger-gen -p hanoi -a optimal --scramble $seed --pegs $((seed + 2)) 5
    done | huger-render -o player.html
    huger-gen -p hanoi 1 | huger-render -o one.html
    huger-gen -p hanoi 14 | huger-render -o large.html
    mkdir traces
    browse <<'END'
visit("player.html")
for number in range(9):
    steps = run(f"""(players[0].choose({number}, 0), $('.take').click(), Array.from({{length: 999}}, () => {{
      const {{ hand, shown }} = players[0];
      if (hand.reached >= 0) return null;
      $('.hint').click();
      const [, disk, from, to, length] = /disk (.+) from peg (.) to peg (.)\\. The goal is (\\d+)/.exec($('.message').textContent);
      hand.choose(+from); hand.choose(+to);
      return [`${{disk}} ${{from}} ${{to}}\\n`, +length];
    }}).filter(Boolean))""")
    assert [length for _, length in steps] == list(range(len(steps), 0, -1)) != []
    open(f"traces/{number}", "w").write(run("players[0].shown.headers[0]") + "".join(move for move, _ in steps))
visit("one.html")
press("t", "0", "1", "h")
shows(".message", "Hint: disk 1 from peg 1 to peg 2. The goal is 1 move away.")
visit("large.html")
press("t", "h")
shows(".message", "over 3 million positions")
END
    expect 0 huger-check --require optimal -f json traces
    equal "$(wc -l <out)" 9
}
