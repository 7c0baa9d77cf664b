#!/usr/bin/env bats
load helpers

@test "pages: every control and key of the player" {
    { huger-gen 2 && huger-gen -p hanoi 3 | sed '5s/.*/2 1 0/;6s/.*/3 0 1/'; } >games
    expect 1 huger-render -o player.html games
    browse <<'END'
visit("player.html#4")
shows(".caption", "Move 4 of 11: disk 1 from peg 0 to peg 2")
assert text(".calls").split("\n") == ["SolveHuger(2, 0, 1, 2)"]
assert run("$('.board').getAttribute('aria-label')") == "Peg 0: A. Peg 1: B, 2. Peg 2: 1."
for control, caption in [(".forward", "Move 5 "), (".back", "Move 4 "), (".end", "Move 11 "), (".start", "Move 0 "), (".moves li:nth-child(2)", "Move 2 ")]:
    click(control)
    shows(".caption", caption)
shows(".moves [aria-current]", "2. disk B from peg 0 to peg 1")
shows(".calls [aria-current]", "MoveStackOfPairs(1, 0, 1, 2)")
click(".seek")
assert re.match("Move [56] ", text(".caption"))
for key, caption in [(END, "Move 11 "), (LEFT, "Move 10 "), (HOME, "Move 0 "), (RIGHT, "Move 1 ")]:
    press(key)
    shows(".caption", caption)
click(".toggle")
assert run("$('.stack').hidden")
press("c", "+", "+", "-")
assert not run("$('.stack').hidden") and run("$('.speed').value") == "2"
click(".speed option[value='0.25']")
click(".play")
shows(".play", "Pause")
press(" ")
shows(".play", "Play")
click(".speed option[value='16']")
press(" ")
shows(".message", "solved in 11 moves")
click(".runs option:nth-child(2)")
shows(".title", "Tower of Hanoi")
press("p")
click(".fault")
shows(".message", "Error at move 4")
shows(".stack h3", "Move 4 left the recursion in")
press("p", "n", "f")
shows(".message", "Error at move 4")
END
}

@test "pages: a phone, touch, the dark, and reduced motion" {
    huger-gen 3 | huger-render --delay 5000 -o player.html
    browse <<'END'
emulate("setDeviceMetricsOverride", width=360, height=700, deviceScaleFactor=2, mobile=True)
visit("player.html")
assert run("document.documentElement.scrollWidth") <= 360
swipe(".stage", -80)
shows(".caption", "Move 1 ")
assert run("performance.getEntriesByType('resource').length") == 0
assert run("($('.forward').click(), document.getAnimations().length)") == 1
light = run("getComputedStyle(document.body).backgroundColor")
emulate("setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}, {"name": "prefers-color-scheme", "value": "dark"}])
assert run("($('.forward').click(), document.getAnimations().length)") == 0
assert run("getComputedStyle(document.body).backgroundColor") != light
END
}

@test "pages: a long game is small, and seeks to the board that the tools give" {
    huger-gen -p hanoi 17 | tee trace | huger-render -o long.html
    (($(wc -c <long.html) < 1048576))
    huger-render --at 100000 trace | sed -n 's/^\(.\):\(.*\)/Peg \1: \2./p' | paste -sd ' ' >board
    browse <<'END'
visit("long.html#100000")
shows(".caption", "Move 100000 of 131071")
assert run("$('.board').getAttribute('aria-label')").replace(",", "") == open("board").read().strip()
END
}

@test "pages: a report opens at the fault, beside the student's lines, and their text stays text" {
    printf 'visuals: {title: "</title><b id=x>"}\n' >c.yaml
    { echo '</script><img id=x src=y> <!--' && cat "$FIXTURES/hints/fixed-pegs.txt"; } >'<b id=x>.txt'
    expect 1 huger-check -c c.yaml -n 2 -f html -o report.html '<b id=x>.txt'
    browse <<'END'
visit("report.html")
shows(".message", "Error at move 6: peg 0 is empty")
shows(".moves [aria-current]", "26  Step 6: Move disk 2 from peg 0 to peg 2.")
shows(".advice", "fixed pegs")
press(HOME)
shows(".moves", "</script><img id=x")
shows(".title", "</title><b id=x>")
assert run("$('#x')") is None
END
}
