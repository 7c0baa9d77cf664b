#!/usr/bin/env bats
# index.html, where the instructor settles a class, and what the students then see.
load helpers
load grading

# 101 and 108 are right, 102 stops early, 103 has stored answers, 104 to 106 do not compile, and 107 has no source.
python_class() {
    needs_namespaces
    echo 'assignment: {title: Lab 3, puzzle: hanoi, sizes: 2, language: python, feed: each}' >a.yaml
    mkdir download
    right=$FIXTURES/languages/hanoi.py
    tee download/student{1_101_9001,8_LATE_108_9008}_hanoi.py download/student7_107_9007_hanoi.py.txt <"$right" >/dev/null
    echo 'print("A -> B")' >download/student2_LATE_102_9002_hanoi.py
    printf 'print("A -> B\\nA -> C\\nB -> C")  # </script><b id=x>\n' >download/student3_103_9003_hanoi.py
    for n in 4 5 6; do sed "1i print 'Towers $n'" "$right" >download/student${n}_10${n}_900${n}_hanoi.py; done
    TITLE='Lab 3' canvas_roster 100 {101..109}
    sed -i 's/Number 108/Numéro 108/' roster.csv
    expect 1 huger-grade -c a.yaml -o 'the results' --roster roster.csv --points rules=60,goal=40 download
    ln -s 'the results' graded
}

@test "class page: it opens with the summary and the evidence, and its table can be searched" {
    python_class
    column id score review >rows
    browse <<'END'
visit("graded/index.html")
assert [text(name) for name in ("#graded", "#full", "#mean", "#median")] == ["3 of 8", "2", "72.22", "100"]
every = lambda selector: run(f"[...document.querySelectorAll({selector!r})].map(element => element.innerText)")
assert every(".spread b") == list("0100000002")
assert every(".group > summary") == ["3 No points: does not compile", "1 No points: no source", "1 Unsure: only the listed sizes"]
assert box(".summary")["y"] < box(".group")["y"] < box("#students")["y"]
cards = every(".held")
assert "Number 105, Student" in cards[1] and "SyntaxError" in cards[1] and "print 'Towers 5'" in cards[1] and "def solve" in cards[1]
assert "hanoi.py.txt" in cards[3] and "def solve" in cards[3]
assert "A -> C\nB -> C" in cards[4] and "</script><b id=x>" in cards[4] and run("$('#x')") is None

shown = lambda column: every(f"#students tbody tr:not([hidden]) td:nth-child({column})")
in_csv = [line.rstrip("\n").split("|", 2) for line in open("rows")]
assert list(zip(shown(2), shown(3), [status == "held for review" for status in shown(4)])) == [(id, score, why != "") for id, score, why in in_csv]
choose = lambda name, label: click(f"[name={name}] option:nth-child({every(f'[name={name}] option').index(label) + 1})")
choose("late", "late")
assert shown(2) == ["102", "108"]
choose("status", "full marks")
assert shown(2) == ["108"]
click("#students tbody tr:not([hidden]) a")
ask("/back")
assert shown(2) == ["108"]
choose("late", "at any time")
choose("status", "any")
choose("mistake", "does not compile")
assert shown(2) == ["104", "105", "106"]
choose("mistake", "any")
write("[name=search]", "student numero")
assert shown(1) == ["Numéro 108, Student"]
screen(360, 740)
assert run("document.documentElement.scrollWidth") <= 360
END
}

@test "class page: a class is settled through it, and each decided student sees one score" {
    python_class
    echo '101,,,"Fine, as ever"' >graded/decisions.csv
    expect 1 huger-grade -c a.yaml -o graded --points rules=60,goal=40
    browse <<'END'
visit("the results/index.html")
assert run("$('#saving').hidden")
card = lambda id: f".held[data-student='{id - 101}']"
click(".for-all [name=accept]")
write(".for-all [name=comment]", '=It’s "Python 2", see me')
write(f"{card(106)} [name=adjust]", "15")
write(f"{card(107)} [name=score]", "950")
assert text(f"{card(107)} output") != "Gets 950 of 100"
write(f"{card(103)} [name=score]", "20")
shows(f"{card(106)} output", "Gets 15 of 100")
ask("/refresh")
shows(f"{card(103)} output", "Gets 20 of 100")
shows(f"{card(107)} output", "Gets 95 of 100")
click("[name=late] option:last-child")
click("[name=decide]")
write("dialog [name=adjust]", "-20")
click("#done")
shows("#unsaved", "7 changes")
click("#save")
waits_for_file("decisions.csv")
open("command", "w").write(text("#command"))
END
    mv decisions.csv graded
    expect_shell 1 "cd / && $(cat command)"
    has out '8 decided'
    lacks out regraded
    equal "$(uploaded)" '101|100 102|0 103|20 104|0 105|0 106|15 107|95 108|80'
    equal "$(result 105 .decision.comment) $(result 101 .decision.comment)" "=It’s \"Python 2\", see me Fine, as ever"
    browse <<'END'
visit("the results/index.html")
assert run("$('.held')") is None and run("$('#saving').hidden") and text("#graded") == "8 of 8"
for id, score, how in [(103, 20, "has set"), (104, 0, "has kept"), (108, 80, "gave your work 100, and your instructor took off 20"), (102, 0, "stops at 0")]:
    visit(f"graded/feedback/{id}.html")
    page = run("$('main').textContent")
    assert re.findall(r"([\d.]+) of 100", page) == [str(score)] and how in text(".decision"), id
    assert re.findall(r"Total([\d.]+)/", page) == ([] if id == 103 else [str(score)]), id
    assert not re.search("not settled|Held for|until a person|index.html", page), id
    if id != 103:
        assert abs(sum(run("[...document.querySelectorAll('.points tbody td:last-child')].map(cell => parseFloat(cell.textContent))")) - score) < 1e-6
END
}

@test "class page: a decision for an earlier upload stays so, until it is given again" {
    outputs_assignment
    mkdir first second
    echo 'No idea' | tee first/student{1_101_9001,2_102_9002}_out.txt second/student{1_101_9011,2_102_9012}_out.txt
    expect 1 huger-grade -c a.yaml -o graded first
    printf 'id\n101\n102\n' >graded/decisions.csv
    expect 1 huger-grade -c a.yaml -o graded second
    browse <<'END'
visit("graded/index.html")
shows(".group > summary", "2 A new upload since your decision")
click(".held [name=accept]")
click("#save")
waits_for_file("decisions.csv")
END
    mv decisions.csv graded
    expect 1 huger-grade -c a.yaml -o graded
    equal "$(jq -c '.review != null' graded/results.jsonl | xargs)" 'false true'
}

@test "class page: a score never reaches an upload that it was not given for" {
    outputs_assignment
    mkdir first
    echo 'No idea' | tee first/student{1_101_9001,2_102_9002,3_103_9003}_out.txt
    hand_in right second/student1_LATE_101_9011_out.txt third/student2_102_9012_out.txt
    expect 1 huger-grade -c a.yaml -o graded first
    echo 101,20 >graded/decisions.csv
    expect 1 huger-grade -c a.yaml -o graded second
    browse <<'END'
visit("graded/index.html")
write(".held[data-student='1'] [name=score]", "30")
write(".held[data-student='2'] [name=score]", "40")
click(".for-all [name=accept]")
click("[name=late] option:last-child")
click("[name=decide]")
write("dialog [name=adjust]", "-10")
click("#done")
subprocess.run(["huger-grade", "-c", "a.yaml", "-o", "graded", "third"])
click("#save")
waits_for_file("decisions.csv")
ask("/refresh")
shows("#unsaved", "2 changes")
END
    mv decisions.csv graded
    expect 1 huger-grade -c a.yaml -o graded
    equal "$(jq -c '[.score, .review != null]' graded/results.jsonl | xargs)" '[90,false] [100,true] [40,false]'
}
