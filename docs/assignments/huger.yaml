# The Tower of Huger: one C++ file that prints the transcript, to the letter, for each size that it reads.
assignment:
  title: Tower of Huger
  puzzle: huger
  sizes: [1, 2, 3, 4]
  require: [algorithm, format]
  language: cpp
  build: g++ -Wall -std=c++11 -o program -x c++ "$@" # as the assignment sheet says
  # solution: staff/huger.cpp # beside this file; it must get full marks before anyone is graded
grading:
  scoring: progress
  audience: student
  # What is printed about the moves weighs so little that solving every size always ranks first.
  points: {runs: 10, rules: 25, goal: 30, algorithm: 20, disks: 3, states: 4, format: 8}
