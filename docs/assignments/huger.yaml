# The Tower of Huger: one C++ file that prints the transcript, to the letter, for each size that it reads.
assignment:
  title: Tower of Huger
  puzzle: huger
  sizes: [1, 2, 3, 4]
  require: [algorithm, format]
  language: cpp
  build: g++ -Wall -std=c++11 -o program -x c++ "$@" # as the assignment sheet says
  # solution: staff/huger.cpp # Put yours beside this file. It must get full marks before anyone is graded.
grading:
  scoring: progress
  audience: student
  # The last three have so few points that a program which solves every size always outscores one that does not.
  points: {runs: 10, rules: 25, goal: 30, algorithm: 20, disks: 3, states: 4, format: 8}
