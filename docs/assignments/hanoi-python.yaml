# The Tower of Hanoi in Python: a program that reads a size and prints each move, in any wording.
assignment:
  title: Tower of Hanoi
  puzzle: hanoi
  sizes: [1, 2, 3, 4]
  require: [algorithm]
  language: python
  feed: each
grading:
  scoring: progress
  audience: student
