# The Tower of Hanoi with its game on the command line, as in `hanoi 3 A C`. Each student chooses a language.
# The program prints each move, in any wording.
names:
  pegs: [A, B, C]
assignment:
  title: Tower of Hanoi
  puzzle: hanoi
  language: [c, cpp, java, python]
  args: "{n} {start} {goal}"
  cases: # Two of these use other pegs, so a program that ignores them loses points.
    - {n: 1}
    - {n: 2, goal: B}
    - {n: 3}
    - {n: 4, start: B, goal: A}
  require: [algorithm]
