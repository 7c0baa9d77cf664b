"""Plays seeded terms of downloads, regrades and interruptions against huger-grade. usage: terms.py FAULTY_DISK.so"""
import csv
import json
import os
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

MOVES = ["A -> B", "A -> C", "B -> C"]
WORKS = ["\n".join(MOVES[:count]) + "\n" for count in (1, 2, 3)] + ["A -> C\nA -> C\n"]
NAMES = ["student", "lab_2", "j.doe", "学生", "a b", "=1+1", "hw_3_2026", "Student", "x-1", "é,\"q\"", "007"]
FILES = ["out.txt", "hw_3_2026_x.txt", "part-1.txt", "my out.txt"]
Path("a.yaml").write_text("assignment: {puzzle: hanoi, sizes: 2}\n")


def grade(*words, **variables):
    return subprocess.run(["huger-grade", "-c", "a.yaml", *words], capture_output=True, text=True, env={**os.environ, **variables})


def score_alone(work):
    Path("one.txt").write_text(work)
    return json.loads(grade("--one", "-f", "json", "one.txt").stdout)["score"]


def path_of(layout, number, name, file, upload):
    word = "".join(c for c in name.lower() if c.isalnum()) + "x"
    return {"files": (f"{name}{number}.txt", f"{name}{number}"),
            "folders": (f"{name}{number}/{file}", f"{name}{number}"),
            "canvas": (f"{word}{'_2' * (number % 3 == 0)}{'_LATE' * (upload % 2)}_{number}_{upload}_{file}", str(number)),
            "moodle": (f"{name.replace('_', ' ')}_{number}_assignsubmission_file/{file}", str(number)),
            "blackboard": (f"Lab_1_{word}_{number}_attempt_2026-01-02-03-04-05_{file}", f"{word}_{number}")}[layout]


def stored():
    if not Path("graded/grades.csv").exists():
        return {}
    rows = list(csv.DictReader(open("graded/grades.csv", encoding="utf-8-sig")))
    results = [json.loads(line) for line in open("graded/results.jsonl")]
    assert [float(row["score"]) for row in rows] == [result["score"] for result in results]
    scores = {result["id"]: result["score"] for result in results}
    assert len(scores) == len(rows) == len(os.listdir("graded/feedback"))
    for id, score in scores.items():
        assert f"{score:g} of 100" in Path(f"graded/feedback/{id}.html").read_text()
    return scores


SCORES = {work: score_alone(work) for work in WORKS}
assert len(set(SCORES.values())) > 2
interrupted = 0
for seed in range(40):
    rng = random.Random(seed)
    layout = ["files", "folders", "canvas", "moodle", "blackboard"][seed % 5]
    people = [(100 + number, name) for number, name in enumerate(rng.sample(NAMES, 2) + rng.choices(NAMES, k=rng.randrange(5)))]
    shutil.rmtree("graded", ignore_errors=True)
    expected = {}
    for job in range(4):
        shutil.rmtree("download", ignore_errors=True)
        after = dict(expected)
        chosen = rng.sample(people, rng.randint(1, len(people))) if expected else people
        with zipfile.ZipFile("download.zip", "w") as archive:
            for number, name in chosen:
                work = rng.choice(WORKS)
                path, id = path_of(layout, number, name, rng.choice(FILES), 9000 + number + 101 * job)
                Path("download", path).parent.mkdir(parents=True, exist_ok=True)
                Path("download", path).write_text(work)
                archive.writestr(path, work)
                after[id] = SCORES[work]
        faults = rng.choice([{}, {"FAULT_AT": str(rng.randrange(1, 90))}, {"FAULT_AT": str(rng.randrange(1, 90)), "FAULT_KILLS": "1"}]) if job else {}
        done = grade("-o", "graded", rng.choice(["download", "download.zip"]), LD_PRELOAD=sys.argv[1], **faults)
        found = stored()
        if done.returncode in (0, 1):
            assert found == after, (seed, job, found, after, done)
        else:
            interrupted += 1
            assert faults and all(found[id] in (expected[id], after[id]) for id in after) and len(found) == len(after), (seed, job, found, done)
            assert "FAULT_KILLS" not in faults or found in (expected, after), (seed, job)
        expected = found
assert interrupted > 20, interrupted
