# The Tower of Hanoi as a function. Students write hanoi(n, source, target, helper) in Python, in a file of any name.
# It prints each move, in any wording. Their own test code may stay in the file.
names:
  pegs: [A, B, C]
assignment:
  title: Tower of Hanoi # This is the assignment's name on the course site.
  puzzle: hanoi
  language: python
  call: hanoi({n}, "{start}", "{goal}", "{spare}")
  cases: # The tower goes from A to C unless a case says otherwise.
    - {n: 1}
    - {n: 2, goal: B}
    - {n: 3}
    - {n: 4, start: B, goal: A}
  require: [algorithm] # The moves must be those of the recursive solution.
