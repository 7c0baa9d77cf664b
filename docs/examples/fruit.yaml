names:
  pegs: [left, middle, right]
  hanoi: [plum, apple, melon] # the disks, from the smallest
visuals:
  colors:
    hanoi: [purple, red, "#4fa85c"]
