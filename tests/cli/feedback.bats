#!/usr/bin/env bats
load helpers

# holds_the_story: each NAME.html here tells the causes of NAME.json, one at a time, and adds up to its score.
holds_the_story() {
    browse <<'END'
import glob
screen(360, 740)
pages = glob.glob("*.html")
assert len(pages) > 20
for page in pages:
    result = json.load(open(page[:-4] + "json"))
    visit(page)
    assert run("document.documentElement.scrollWidth") <= 360, page
    assert f"{result['score']:g} of" in text(".score"), page
    rows = run("[...document.querySelectorAll('.points tbody tr')].map(row => [...row.lastChild.textContent.split('/').map(Number), !!row.querySelector('.why')])")
    gap = abs(sum(row[0] for row in rows) - result["score"])
    assert gap < 1e-6 or (gap < 0.04 and "is rounded" in text("main")), page
    assert all(is_explained == (earned < most) for earned, most, is_explained in rows), page
    assert run("document.querySelectorAll('article').length") == len(result["causes"]), page
    for index, cause in enumerate(result["causes"]):
        if index:
            click(f".faults li:nth-child({index + 1}) button")
        assert run("document.querySelectorAll('article:not([hidden])').length") == 1, page
        part = lambda name, what="textContent": run(f"$('article:not([hidden]) {name}')?.{what}")
        assert part(".headline") == cause["mistake"] or (not cause["mistake"] and " " in part(".headline")), page
        assert part(".advice") == cause["hint"], page
        assert "Success" not in part("", "innerText") and f"[{cause['code']}]" not in text("main"), page
        if cause["step"]:
            assert re.search(f"(at|after) move {cause['step']}[,.]", part(".where")), page
        if part(".caption"):
            assert part(".caption").endswith(f"move {cause['step']}" if cause["step"] else "the start"), page
        if cause["line"] and cause["code"] != "missing-run":
            assert part(".marked", "dataset.line") == str(cause["line"]), page
        if part(".difference"):
            wanted, got = box("article:not([hidden]) .wanted mark"), box("article:not([hidden]) .got mark")
            assert wanted["x"] == got["x"] and 0 < got["x"] < 330, page
END
}

write_both() {
    expect 1 huger-check "${OPTIONS[@]}" -f html -o "$(basename "$CASE").html" "$CASE"
    expect 1 huger-check "${OPTIONS[@]}" -f json -o "$(basename "$CASE").json" "$CASE"
}

@test "feedback: one story for every fault" {
    each_case "$FIXTURES/faults" write_both
    holds_the_story
}

@test "feedback: one story for every program of the class" {
    mkdir download
    cp "$FIXTURES"/class/*.cpp download
    sed 's/^  language: cpp/&\n  seconds: 1/' "$ROOT/docs/assignments/huger.yaml" >a.yaml
    expect 1 huger-grade -c a.yaml -o graded download
    cp graded/feedback/*.html .
    for page in *.html; do
        jq --arg id "${page%.html}" 'select(.id == $id)' graded/results.jsonl >"${page%html}json"
    done
    holds_the_story
    browse <<'END'
visit("graded/index.html")
click("#students th:nth-child(3) button")
first = text("#students tbody a")
click("#students tbody a")
assert text(".whose") == first
ask("/back")
assert text("#students tbody a") == first != "blank-line"
visit("graded/feedback/does-not-compile.html")
click("article a")
assert text("#line") == "void show() {" and 0 < box("#line")["y"] < 900
assert run("[...document.links].every(link => link.getAttribute('href').startsWith('#'))")
END
}

@test "feedback: the board is the fault's, keys go to the player in view, and text stays text" {
    printf 'assignment: {title: "</title><b id=x>"}\n' >c.yaml
    { echo '</script><img id=x src=y> <!--' && cat "$FIXTURES/hints/fixed-pegs.txt"; } >'<b id=x>.txt'
    expect 1 huger-check -c c.yaml -n 2 -f html -o report.html '<b id=x>.txt'
    echo 'moves = [[1,0,2],[2,0,1],[1,2,1],[3,0,2],[2,1,0],[1,0,2],[1,0,2]]' | sed 's/\[2,1,0\]/[1,1,0],[2,1,2]/' >list
    expect 1 huger-check -p hanoi -n 3 -f html -o list.html list
    browse <<'END'
visit("report.html")
shows(".what", "Peg 0 is empty")
shows(".marked", "Step 6: Move disk 2 from peg 0 to peg 2.")
assert run("$('.board').ariaLabel").startswith("Peg 0: empty.") and run("$('.refused')")
press(LEFT)
shows(".caption", "Move 4: ")
click("details summary")
shows(".output", "</script><img id=x")
shows("h1", "</title><b id=x>")
assert run("$('#x')") is None
visit("list.html")
assert "[1,0,2]" in text(".marked mark") and run("$('.marked mark').previousSibling.textContent").count("]") == 7
END
}

# tower NAME BASE FIRST_CALL [STREAM]: a Python student whose recursion stops below BASE.
tower() {
    cat >"download/$1.py" <<END
import sys
def solve(n, a, b, c):
    if n >= $2:
        solve(n - 1, a, c, b)
        print(f"Move disk {n} from {a} to {b}", file=sys.${4:-stdout})
        solve(n - 1, c, b, a)
n = int(input())
solve($3)
END
}

@test "feedback: one named slip outranks ignoring the input, and standard error is named" {
    echo 'assignment: {puzzle: hanoi, sizes: [1, 2, 3, 4], language: python, feed: each}' >a.yaml
    mkdir download
    tower middle 1 'n, "A", "B", "C"'
    tower base 2 'n, "A", "C", "B"'
    tower less 1 'n - 1, "A", "C", "B"'
    tower fixed 1 '3, "A", "C", "B"'
    tower errors 1 'n, "A", "C", "B"' stderr
    expect 1 huger-grade -c a.yaml -o graded download
    jq -r '"\(.id) \(.score) \([.causes[].mistake][0])"' graded/results.jsonl | sort >got
    diff - got <<'END'
base 45 solves n - 1
errors 0 moves printed to standard error
fixed 25 the same moves for every size
less 45 solves n - 1
middle 45 another goal peg
END
}
