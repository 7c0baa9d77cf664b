# The Tower of Hanoi: the course's C template, which draws each move. The size goes on standard input, since the
# course's driver draws only the last frame when it is given an argument.
assignment:
  title: Tower of Hanoi
  puzzle: hanoi
  sizes: [1, 2, 3, 4]
  require: [algorithm]
  shows: [start, moves, end] # when the board must be drawn, as the assignment sheet says
  language: c
  feed: each
  # provided: support # Put the visualiser, the tests and the makefile in this folder, beside this file.
  tests: # Take these out if your course has no unit tests.
    run: make -s test
    passed: "Running test .* OK *$"
    count: 31
    points: 60
grading:
  scoring: progress
  audience: student
