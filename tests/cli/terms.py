"""Plays seeded terms against huger-grade, and compares its folder with a model of what it should hold.

A term has uploads in any order, decisions, changes of the rubric, and jobs that are killed or run out of space.
usage: terms.py FAULTY_DISK.so
"""
import copy
import csv
import functools
import json
import os
import random
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

MOVES = ["A -> B", "A -> C", "B -> C"]
WORKS = ["\n".join(MOVES[:count]) + "\n" for count in (1, 2, 3)] + ["No idea\n"]
RUBRICS = ["{}", "{scoring: aspects}", "{points: {rules: 70, goal: 30}}"]
NAMES = ["student", "lab_2", "j.doe", "学生", "a b", "=1+1", "hw_3_2026", "Student", "x-1", 'é,"q"', "007"]
FILES = ["out.txt", "hw_3_2026_x.txt", "part-1.txt", "my out.txt"]
LAYOUTS = ["files", "folders", "canvas", "moodle", "blackboard"]
UPLOADS_EACH = 3
happened = Counter()


def grade(rubric, *words, **variables):
    Path("a.yaml").write_text(f"assignment: {{puzzle: hanoi, sizes: 2}}\ngrading: {rubric}\n")
    command = ["huger-grade", "-c", "a.yaml", *words]
    return subprocess.run(command, capture_output=True, text=True, env={**os.environ, **variables})


@functools.cache
def score_alone(work, rubric):
    Path("one.txt").write_text(work)
    return json.loads(grade(rubric, "--one", "-f", "json", "one.txt").stdout)["score"]


@dataclass
class Upload:
    id: str
    age: int  # a later upload has a higher one
    path: str
    work: str


def make_upload(rng, layout, number, name, age):
    word = "".join(letter for letter in name.lower() if letter.isalnum()) + "x"
    file = rng.choice(FILES)
    group = "_2" if number % 3 == 0 else ""
    path, id = {
        "files": (f"{name}{number}.txt", f"{name}{number}"),
        "folders": (f"{name}{number}/{file}", f"{name}{number}"),
        "canvas": (f"{word}{group}{'_LATE' * (age % 2)}_{number}_{9000 + number + 100 * age}_{file}", str(number)),
        "moodle": (f"{name.replace('_', ' ')}_{number}_assignsubmission_file/{file}", str(number)),
        "blackboard": (f"Lab_1_{word}_{number}_attempt_2026-01-0{age + 1}-03-04-05_{file}", f"{word}_{number}"),
    }[layout]
    # The blank lines make each upload differ from the student's others.
    return Upload(id, age, path, rng.choice(WORKS) + "\n" * age)


@dataclass
class Student:
    upload: Upload
    seen: set = field(default_factory=set)  # the ages of the uploads that were graded
    decision: tuple = None  # (score, adjust) as last applied
    is_outdated: bool = False
    ended_a_hold: bool = False


@dataclass
class Folder:
    rubric: str
    students: dict = field(default_factory=dict)

    def is_zero(self, student):
        return score_alone(student.upload.work, self.rubric) == 0

    def read(self, decisions):
        for id, student in self.students.items():
            if decisions.get(id) != student.decision:
                student.decision, student.is_outdated = decisions.get(id), False
                student.ended_a_hold = self.is_zero(student)

    def take(self, upload, site_has_numbers):
        student = self.students.setdefault(upload.id, Student(upload))
        is_older = upload.age < student.upload.age if site_has_numbers else upload.age in student.seen
        if upload.age != student.upload.age and is_older:
            happened["older"] += 1
            return
        if upload.age != student.upload.age and student.decision:
            student.is_outdated = True
        student.upload = upload
        student.seen.add(upload.age)

    def grade_of(self, student):
        """The score, and whether it is held."""
        automatic = score_alone(student.upload.work, self.rubric)
        if student.decision is None:
            return automatic, automatic == 0
        score, adjust = student.decision
        start = automatic if score is None or student.is_outdated else score
        settles = score is not None or student.ended_a_hold
        is_held = (settles or automatic == 0) if student.is_outdated else (automatic == 0 and not settles)
        happened["held again"] += is_held
        return round(max(start + (adjust or 0), 0), 2), is_held

    def grades(self):
        return {id: self.grade_of(student) for id, student in self.students.items()}


def stored_grades():
    rows = list(csv.DictReader(open("graded/grades.csv", encoding="utf-8-sig")))
    results = [json.loads(line) for line in open("graded/results.jsonl")]
    grades = {result["id"]: (result["score"], result["review"] is not None) for result in results}
    assert [(float(row["score"]), row["review"] != "") for row in rows] == list(grades.values())
    assert len(grades) == len(os.listdir("graded/feedback"))
    for id, (score, _) in grades.items():
        assert f"{score:g} of 100" in Path(f"graded/feedback/{id}.html").read_text()
    return grades


def write_download(rng, uploads):
    shutil.rmtree("download", ignore_errors=True)
    with zipfile.ZipFile("download.zip", "w") as archive:
        for upload in uploads:
            Path("download", upload.path).parent.mkdir(parents=True, exist_ok=True)
            Path("download", upload.path).write_text(upload.work)
            archive.writestr(upload.path, upload.work)
    return rng.choice(["download", "download.zip"])


def write_decisions(decisions):
    with open("graded/decisions.csv", "w") as file:
        csv.writer(file).writerows([("id", "score", "adjust")] + [(id, *row) for id, row in decisions.items()])


def run_job(rng, before, after, decisions, operands):
    """Runs a job that may be cut short, and returns the folder that must be there afterwards."""
    record = Path("graded/record.jsonl").read_bytes()
    at = {"FAULT_AT": str(rng.randrange(1, 70))}
    faults = rng.choice([{}, {}, {**at, "FAULT_KILLS": "1"}, at])
    done = grade(after.rubric, "-o", "graded", *operands, LD_PRELOAD=sys.argv[1], **faults)
    if done.returncode in (0, 1):
        return after
    assert faults, done
    took_effect = Path("graded/record.jsonl").read_bytes() != record
    happened["cut short after saving" if took_effect else "cut short before saving"] += 1
    folder = after if took_effect else before
    folder.read(decisions)
    done = grade(folder.rubric, "-o", "graded")
    assert done.returncode in (0, 1) and "regraded" not in done.stdout, done
    return folder


def play_term(seed):
    rng = random.Random(seed)
    layout = LAYOUTS[seed % len(LAYOUTS)]
    site_has_numbers = layout in ("canvas", "blackboard")
    names = rng.sample(NAMES, 2) + rng.choices(NAMES, k=rng.randrange(4))
    people = [[make_upload(rng, layout, 100 + place, name, age) for age in range(UPLOADS_EACH)] for place, name in enumerate(names)]
    shutil.rmtree("graded", ignore_errors=True)
    folder = Folder(rng.choice(RUBRICS))
    decisions = {}
    first = [rng.choice(uploads) for uploads in people]
    for upload in first:
        folder.take(upload, site_has_numbers)
    assert grade(folder.rubric, "-o", "graded", write_download(rng, first)).returncode in (0, 1)

    for step in range(8):
        assert stored_grades() == folder.grades(), (seed, step, stored_grades(), folder)
        if rng.random() < 0.4:
            decisions[rng.choice(first).id] = (rng.choice([None, 20, 55.5]), rng.choice([None, -30, 5]))
            write_decisions(decisions)
        after = copy.deepcopy(folder)
        after.read(decisions)
        operands = []
        if rng.random() < 0.7:
            uploads = [rng.choice(uploads) for uploads in rng.sample(people, rng.randint(1, len(people)))]
            for upload in uploads:
                after.take(upload, site_has_numbers)
            operands = [write_download(rng, uploads)]
        else:
            after.rubric = rng.choice(RUBRICS)
            happened["regrade"] += after.rubric != folder.rubric
        folder = run_job(rng, folder, after, decisions, operands)
    assert stored_grades() == folder.grades(), (seed, stored_grades(), folder)


assert len({score_alone(work, rubric) for work in WORKS for rubric in RUBRICS}) > 4
for seed in range(40):
    play_term(seed)
assert len(happened) == 5 and min(happened.values()) > 10, happened
