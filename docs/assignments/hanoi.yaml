# The Tower of Hanoi: C files that draw each move. The size goes on standard input, since the course's driver
# draws only the last frame when it is given an argument.
assignment:
  title: Tower of Hanoi
  puzzle: hanoi
  sizes: [1, 2, 3, 4]
  require: [algorithm]
  sources: ["*.c"]
  # provided: support # a folder beside this file with the course's visualiser and driver
  # The course's unit tests have a main of their own.
  build: for f; do shift; case /$f in *[!a-z]test*) ;; *) set -- "$@" "$f" ;; esac; done; gcc -std=gnu11 -Wall -o program "$@" -lm
  run: ./program
  feed: each
grading:
  scoring: progress
  audience: student
