// Shortest ways to the goal, by a breadth-first search over every position of a game.
//
// Disks of one size lie together, above all larger ones. So a position is a number with a digit for each size, and
// the digit says how that size's one or two disks are arranged.
const MOST_POSITIONS = 3000000;

// Every arrangement of one size's disks. Each has its `pegs` as bits, and the digit that it becomes `after` a move.
function arrangementsOf(pegCount, disksPerSize) {
  const first = Array.from({ length: pegCount }, (_, peg) => peg > 0 ? [] : [0, 1].slice(0, disksPerSize));
  const all = [first], digits = new Map([[JSON.stringify(first), 0]]);
  const digitAfter = (stacks, from, to) => {
    const next = structuredClone(stacks);
    next[to].push(next[from].pop());
    const key = JSON.stringify(next);
    if (!digits.has(key)) digits.set(key, all.push(next) - 1);
    return digits.get(key);
  };
  const arrangements = [];
  for (const stacks of all) {
    arrangements.push({
      pegs: stacks.reduce((bits, stack, peg) => stack.length ? bits | 1 << peg : bits, 0),
      after: stacks.map((stack, from) => stack.length ? stacks.map((_, to) => digitAfter(stacks, from, to)) : null),
    });
  }
  return { arrangements, digits };
}

class ShortestWays {
  constructor(run) {
    const sizes = run.disks[0].girth;
    this.run = run;
    this.disksPerSize = run.disks.length / sizes;
    Object.assign(this, arrangementsOf(run.pegs.length, this.disksPerSize));
    this.base = this.arrangements.length;
    this.positionCount = this.base ** sizes;
  }

  get isTooLarge() { return this.positionCount > MOST_POSITIONS; }

  numberOf(stacks) {
    let number = 0;
    for (let girth = this.run.disks[0].girth; girth > 0; girth--) {
      const own = stacks.map(stack => stack.filter(disk => this.run.disks[disk].girth === girth).map(disk => disk % this.disksPerSize));
      number = number * this.base + this.digits.get(JSON.stringify(own));
    }
    return number;
  }

  // Calls `visit` with each position that one move leads to, whether or not the game allows a move between those pegs.
  visitNeighbours(position, visit) {
    const pegCount = this.run.pegs.length, allPegs = (1 << pegCount) - 1;
    let covered = 0; // The pegs that hold a smaller disk, as bits.
    for (let weight = 1; weight < this.positionCount && covered !== allPegs; weight *= this.base) {
      const digit = Math.floor(position / weight) % this.base, { pegs, after } = this.arrangements[digit];
      const sources = pegs & ~covered;
      for (let from = 0; sources >> from; from++) {
        if (!(sources >> from & 1)) continue;
        for (let to = 0; to < pegCount; to++) {
          if (to !== from && !(covered >> to & 1)) visit(position + (after[from][to] - digit) * weight, from, to);
        }
      }
      covered |= pegs;
    }
  }

  // The search goes backwards from the goals, so one search serves every hint.
  search() {
    const distances = new Int32Array(this.positionCount).fill(-1), queue = new Int32Array(this.positionCount);
    let queued = 0, distance = 0;
    const reach = position => {
      distances[position] = distance;
      queue[queued++] = position;
    };
    const reachBackwards = (earlier, from, to) => {
      if (distances[earlier] < 0 && this.run.allowed[to].includes(from)) reach(earlier);
    };
    for (const goal of this.run.goals) reach(this.numberOf(goal));
    for (let next = 0; next < queued; next++) {
      distance = distances[queue[next]] + 1;
      this.visitNeighbours(queue[next], reachBackwards);
    }
    return distances;
  }

  // The first `move` of a shortest way, and that way's `length`; or null where there is none.
  nextFrom(stacks) {
    this.distances ??= this.search();
    const position = this.numberOf(stacks), length = this.distances[position];
    let move = null;
    this.visitNeighbours(position, (next, from, to) => {
      if (length > 0 && this.distances[next] === length - 1 && this.run.allowed[from].includes(to)) move ??= [from, to];
    });
    return move && { move, length };
  }
}
