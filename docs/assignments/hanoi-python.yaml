# The Tower of Hanoi in Python: a program that reads a size and prints each move, in the course's own format.
names:
  pegs: [A, B, C]
transcript: # as `huger-check --learn` prints it for a right output
  start: ""
  move: "Move disk {disk} from {from} to {to}\n"
  end: "Total moves: {moves}\n"
assignment:
  title: Tower of Hanoi
  puzzle: hanoi
  sizes: [1, 2, 3, 4]
  require: [algorithm, format]
  language: python
  feed: each
grading:
  scoring: progress
  audience: student
