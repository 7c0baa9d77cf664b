// A run as the page's data gives it, and its rules. A position is a list of pegs, each a list of places in `run.disks`.
const FIRST_MOVE_CODE = 63, MOVES_PER_CHECKPOINT = 4096;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const hasForbiddenMoves = run => run.allowed.some(targets => targets.length < run.pegs.length - 1);

// Null for a legal move, and otherwise huger-check's code for it and the rule in words.
function ruleOf(run, stacks, from, to) {
  const disk = run.disks[stacks[from].at(-1)], under = run.disks[stacks[to].at(-1)];
  if (from === to) return ["same-peg", "A disk must go to another peg."];
  if (!run.allowed[from].includes(to)) return ["forbidden-move", `No disk may go straight from peg ${run.pegs[from]} to peg ${run.pegs[to]}.`];
  if (!disk) return ["empty-peg", `Peg ${run.pegs[from]} is empty, so no disk can leave it.`];
  return disk.girth > under?.girth ? ["larger-on-smaller", `Disk ${disk.name} cannot go on the smaller disk ${under.name}.`] : null;
}

function moveOf(run, index) {
  const code = run.moves.charCodeAt(index) - FIRST_MOVE_CODE;
  return [code >> 3, code & 7];
}

// The position after so many of the moves that are shown.
function stacksAt(run, count) {
  run.checkpoints ??= [run.start];
  const known = Math.min(Math.floor(count / MOVES_PER_CHECKPOINT), run.checkpoints.length - 1);
  const stacks = structuredClone(run.checkpoints[known]);
  for (let made = known * MOVES_PER_CHECKPOINT; made < count;) {
    const [from, to] = moveOf(run, made++);
    stacks[to].push(stacks[from].pop());
    if (made === run.checkpoints.length * MOVES_PER_CHECKPOINT) run.checkpoints.push(structuredClone(stacks));
  }
  return stacks;
}

function describeMove(run, after, from, to) {
  return `disk ${run.disks[after[to].at(-1)].name} from peg ${run.pegs[from]} to peg ${run.pegs[to]}`;
}

function describeGoal(run) {
  const holdsAll = (stack, isOfKind) => stack.length > 0 && stack.length === run.disks.filter(isOfKind).length && stack.every(disk => isOfKind(run.disks[disk]));
  const pegWith = isOfKind => run.pegs[run.goal.findIndex(stack => holdsAll(stack, isOfKind))];
  const tower = pegWith(() => true), black = pegWith(disk => disk.square), garnet = pegWith(disk => !disk.square);
  if (black && garnet) return run.goals.length > 1 ? "Part the two colours" : `Bring the black disks to peg ${black} and the garnet ones to peg ${garnet}`;
  if (tower && !run.disks.some(disk => disk.square)) return run.goals.length > 1 ? "Bring all the disks to another peg" : `Bring all the disks to peg ${tower}`;
  return "Bring the disks to the outlined places";
}

function describeRules(run) {
  return `${describeGoal(run)}, moving one top disk at a time${hasForbiddenMoves(run) ? " along the arrows," : ""} and never onto a smaller disk.`;
}

// Adds what the other scripts need to know of a run.
function prepareRun(run) {
  run.before = BigInt(run.before);
  run.departure = BigInt(run.departure);
  run.goal = run.goals[Math.max(run.reached, 0)];
  run.isFinished = run.reached >= 0;
  const countAt = move => clamp(Number(move - run.before), 0, run.moves.length);
  // `faultAt` is the count of moves at the board that the fault's message describes.
  if (run.fault) run.faultAt = countAt(BigInt(run.fault) - (run.faultIsOfMove ? 1n : 0n));
  // `followed` is how many of the moves shown are the recursion's.
  run.followed = run.departure > 0n ? countAt(run.departure - 1n) : run.moves.length;
  if (!run.recursion) {
    run.whyNoCalls = "The recursion does not lead from this start to this goal, so there are no calls to show.";
  } else if (run.departure > 0n && !run.fault) {
    run.whyNoCalls = "These moves are right, but they take another way than the recursion does. So there are no calls to show.";
  } else {
    run.root = callOf(run, run.recursion.name, run.recursion.values);
  }
}
