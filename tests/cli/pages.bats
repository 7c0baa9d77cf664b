#!/usr/bin/env bats
load helpers

@test "pages: every control and key of the player" {
    { huger-gen 2 && huger-gen -p hanoi 3 | sed '5s/.*/2 1 0/;6s/.*/3 0 1/'; } >games
    expect 1 huger-render -o player.html games
    browse <<'END'
visit("player.html#4")
shows(".caption", "Move 4 of 11: disk 1 from peg 0 to peg 2")
assert text(".calls").split("\n") == ["SolveHuger(2, 0, 1, 2)"]
assert run("$('.board').ariaLabel") == "Peg 0: A. Peg 1: B, 2. Peg 2: 1."
assert run("$('.moved').textContent") == "1" and run("document.querySelectorAll('.goal:not(.met)').length") == 3
for control, caption in [(".forward", "Move 5 "), (".back", "Move 4 "), (".end", "Move 11 "), (".start", "Move 0 "), (".call:nth-child(3)", "Move 5 ")]:
    click(control)
    shows(".caption", caption)
shows(".calls [aria-current]", "MoveStackOfPairs(1, 1, 0, 2)")
shows(".arguments", "n\xa0=\xa01, a\xa0=\xa01, b\xa0=\xa00, c\xa0=\xa02")
click(".calls li")
shows(".arguments", "n\xa0=\xa02, a\xa0=\xa00")
click(".seek")
assert re.match("Move [56] ", text(".caption"))
for key, caption in [(END, "Move 11 "), (LEFT, "Move 10 "), (HOME, "Move 0 "), (RIGHT, "Move 1 ")]:
    press(key)
    shows(".caption", caption)
click(".toggle")
assert box(".tree")["height"] == box("aside")["height"] == 0
press("c", "+", "+", "-")
assert box(".tree")["height"] > 0 and run("$('.speed').value") == "2"
click(".speed option[value='0.25']")
click(".play")
shows(".play", "Pause")
click(".end")
press(" ")
shows(".play", "Pause")
press(" ")
shows(".play", "Play")
click(".speed option[value='16']")
click(".start")
press(" ")
shows(".message", "solved in 11 moves")
click(".full")
waits_for("document.fullscreenElement")
press("z")
waits_for("!document.fullscreenElement")
click(".runs option:nth-child(2)")
shows(".title", "Tower of Hanoi")
click(".start")
press("p")
click(".fault")
shows(".message", "Error at move 4")
shows(".stack", "Move 4 left the recursion in")
press("p", "n", "f")
shows(".message", "Error at move 4")
END
}

@test "pages: the marked statement, with its arguments, is the move that was made" {
    { huger-gen 3 && huger-gen -p hanoi 4 && huger-gen -p hanoi --allow adjacent 2 && huger-gen -p hanoi --allow cyclic 3; } | huger-render -o player.html
    browse <<'END'
for number, moves in enumerate([40, 15, 8, 21], 1):
    visit(f"player.html#run={number}&move=0")
    shows(".caption", f"Move 0 of {moves}")
    for _ in range(moves):
        statement, arguments, caption = run("($('.forward').click(), ['.statements [aria-current]', '.arguments', '.caption'].map(s => $(s).textContent))")
        pegs = dict(re.findall(r"(\w+)\s=\s(\w+)", arguments))
        source, target = re.search(r"move a disk from (\w+) to (\w+)", statement).groups()
        assert caption.endswith(f"from peg {pegs[source]} to peg {pegs[target]}"), (statement, arguments, caption)
END
}

@test "pages: on a projector the board is large, and nothing jumps" {
    huger-gen 3 | huger-render -o player.html
    huger-gen -p hanoi --pegs 8 20 | huger-render -o wide.html
    browse <<'END'
screen(1920, 1080)
visit("player.html")
assert run("$('.fault').hidden") and run("document.documentElement.scrollHeight") <= 1080
assert box(".scenery")["width"] * box(".scenery")["height"] > 1920 * 1080 / 4
places = lambda: [box(part) for part in (".stage", ".caption", ".seek", ".play", ".stack")]
before = places()
for step in (1, 9, 40):
    visit(f"player.html#{step}")
    shows(".caption", f"Move {step} ")
    assert places() == before
labels = "[...document.querySelectorAll('.disk text')].map(label => Number(label.getAttribute('font-size')))"
visit("wide.html")
assert len(run(labels)) == 20 and min(run(labels)) >= 16
screen(360, 700)
waits_for(labels + ".length === 0")
END
}

@test "pages: the address follows the player, through reload and Back" {
    huger-gen 1 2 3 | huger-render -o player.html
    echo '<!doctype html><title>away</title>' >away.html
    browse <<'END'
def is_at(number, step):
    shows(".title", f"{number} pair")
    shows(".caption", f"Move {step} ")
    assert run("$('.runs').selectedIndex") == number - 1
    waits_for(f"location.hash === '#run={number}&move={step}'")
visit("player.html")
press(RIGHT, "n", "n", RIGHT, RIGHT)
is_at(3, 2)
ask("/refresh")
is_at(3, 2)
visit("away.html")
ask("/back")
is_at(3, 2)
ask("/back")
is_at(2, 0)
ask("/back")
is_at(1, 1)
END
}

@test "pages: a phone, touch, the dark, and reduced motion" {
    huger-gen 3 | huger-render --delay 5000 -o player.html
    echo 'visuals: {colors: {background: "#ffeecc", black: "#000000"}}' >own.yaml
    huger-gen 3 | huger-render -c own.yaml -o own.html
    huger-gen -p hanoi 17 | huger-render --steps 1-2 -o deep.html
    browse <<'END'
screen(360, 700)
visit("player.html")
assert run("document.documentElement.scrollWidth") <= 360 and box(".play")["bottom"] < 700
touch(".stage", 0, -80)
shows(".caption", "Move 1 ")
assert run("performance.getEntriesByType('resource').length") == 0
assert run("($('.forward').click(), document.getAnimations().length)") == 1
paper = "getComputedStyle(document.body).backgroundColor"
light = run(paper)
emulate("setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}, {"name": "prefers-color-scheme", "value": "dark"}])
assert run("($('.forward').click(), document.getAnimations().length)") == 0
assert run(paper) != light
visit("own.html")
assert run(paper) == "rgb(255, 238, 204)"
visit("deep.html#1")
run("($('.calls').scrollTop = 0, $('.out').focus())")
press(TAB, END)
waits_for("$('.calls').scrollTop > 0")
shows(".caption", "Move 1 ")
END
}

@test "pages: a long game is small, and seeks to the board that the tools give" {
    huger-gen -p hanoi 17 | tee trace | huger-render -o long.html
    (($(wc -c <long.html) < 1048576))
    huger-render --at 100000 trace | sed -n 's/^\(.\):\(.*\)/Peg \1: \2./p' | paste -sd ' ' >board
    browse <<'END'
visit("long.html#100000")
shows(".caption", "Move 100000 of 131071")
assert run("$('.board').ariaLabel").replace(",", "") == open("board").read().strip()
assert 10 < run("document.querySelectorAll('.call').length") < 2000
END
}

@test "pages: whole games by hand, saved as traces that pass" {
    huger-gen 2 | huger-render -o huger.html
    echo 'names: {pegs: letters}' >letters.yaml
    huger-gen -p hanoi --allow cyclic 2 | huger-render -c letters.yaml -o cyclic.html
    browse <<'END'
def save(name, act):
    act()
    deadline = time.monotonic() + 30
    while not os.path.exists("game.trace"):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    os.rename("game.trace", name)
visit("huger.html#3")
click(".take")
pitch = box(".scenery")["width"] / 3
touch(".stage", -pitch, -pitch / 2, 0)
shows(".message", "Disk 1 cannot go on the smaller disk 2")
touch(".stage", pitch)
shows(".message", "Peg 2 is empty")
touch(".stage", 0)
touch(".stage", -pitch)
shows(".caption", "Move 4: disk 2 from peg 1 to peg 0")
click(".hint")
shows(".message", "The goal is")
click(".undo")
touch(".stage", 0, pitch / 2, pitch)
touch(".stage", pitch, 0)
shows(".caption", "Move 5: disk 2 from peg 2 to peg 1")
while "Solved" not in text(".message"):
    press("h")
    press(*re.search(r"from peg (.) to peg (.)", text(".message")).groups())
shows(".message", "Solved in 10 moves, 7 of them yours. The shortest way takes 8.")
save("huger.trace", lambda: click(".save"))
click(".leave")
shows(".caption", "Move 3 of 11")
visit("cyclic.html")
press("t", "a", "c")
shows(".message", "No disk may go straight from peg A to peg C")
press(*"abbcabuabcabcabbc")
shows(".message", "Solved in 7 moves. The shortest way takes 7.")
save("cyclic.trace", lambda: press("s"))
press(ESCAPE)
shows(".caption", "Move 0 of 7")
END
    expect 0 huger-check -f json huger.trace cyclic.trace
    equal "$(jq -c '[.runs[0].moves]' out | xargs)" '[10] [7]'
}

@test "pages: the page's rule is the library's, on every move from many positions" {
    for seed in {1..12}; do
        huger-gen -a optimal --scramble "$seed" 3
        huger-gen -p hanoi -a optimal --scramble "$seed" --allow adjacent 3
    done >games
    huger-gen -p hanoi --pegs 5 6 >>games
    huger-render -o player.html games
    browse <<'END'
visit("player.html")
cases = run("""players[0].runs.flatMap(run => [0, 1, 2, 3].flatMap(quarter => {
  const count = Math.floor(run.moves.length * quarter / 4), stacks = stacksAt(run, count);
  const made = Array.from({length: count}, (_, i) => [stacksAt(run, i + 1), ...moveOf(run, i)]).map(([after, from, to]) => `${run.disks[after[to].at(-1)].traced} ${from} ${to}\\n`);
  return stacks.flatMap((stack, from) => stacks.map((_, to) =>
    [run.headers[0] + made.join("") + `${run.disks[stack.at(-1) ?? 0].traced} ${from} ${to}\\n`, ruleOf(run, stacks, from, to)?.[0] ?? null]));
}))""")
os.mkdir("traces")
for number, (trace, _) in enumerate(cases):
    open(f"traces/{number:05}", "w").write(trace)
results = subprocess.run(["huger-check", "-f", "json", "--ignore", "goal", "traces"], capture_output=True, text=True).stdout
codes = [(json.loads(line)["fault"] or {}).get("code") for line in results.splitlines()]
assert codes == [code for _, code in cases]
assert len(cases) > 900 and set(codes) == {None, "same-peg", "forbidden-move", "empty-peg", "larger-on-smaller"}
END
}
