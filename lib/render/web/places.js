// Where the pseudocode has got to, and the ways to go on from there.
//
// A place is a list of frames, with the outermost call first. A frame has its `call`, the number of moves before the
// call's `start`, the step that it is `at`, and how many smaller disks it leaves `parked`. At a step that moves a
// disk, the move has been made. At a step that calls, the callee has not begun.
const stepAt = place => place.at(-1).call.steps[place.at(-1).at];
const withStep = (place, at) => [...place.slice(0, -1), { ...place.at(-1), at }];
const firstPlace = root => [{ call: root, start: 0n, at: -1, parked: 0 }];

function entered(place, at) {
  const caller = place.at(-1), step = stepAt(place);
  return [...place, { call: step.callee, start: caller.start + step.before, at, parked: caller.parked + (step.parkedDisks ?? 0) }];
}

function movesMadeAt(place) {
  const step = stepAt(place);
  return step ? place.at(-1).start + step.before + (step.move ? 1n : 0n) : 0n;
}

// The place where that move is made, counting from 1. For 0 it is the place before the first line.
function placeOfMove(root, move) {
  let place = firstPlace(root);
  while (move > 0n) {
    const { call, start } = place.at(-1);
    place = withStep(place, call.steps.findLastIndex(step => (step.move || step.callee) && start + step.before < move));
    if (stepAt(place).move) break;
    place = entered(place, -1);
  }
  return place;
}

// Each of these four gives another place, or the same one where there is none to go to.
function stepOver(place) {
  const { call, at } = place.at(-1);
  if (at + 1 < call.steps.length) return withStep(place, at + 1);
  return place.length > 1 ? stepOver(place.slice(0, -1)) : place;
}

function stepInto(place) {
  return stepAt(place)?.callee ? entered(place, 0) : stepOver(place);
}

function stepOut(place) {
  return place.length > 1 ? stepOver(place.slice(0, -1)) : withStep(place, place[0].call.steps.length - 1);
}

function stepBack(place) {
  const { at } = place.at(-1);
  if (at === 0 && place.length > 1) return place.slice(0, -1);
  const earlier = withStep(place, Math.max(at - 1, -1)), callee = stepAt(earlier)?.callee;
  return callee ? entered(earlier, callee.steps.length - 1) : earlier;
}

// The page's address names a place by its last move, and the number of steps since then.
function stepsSinceMove(place) {
  let steps = 0;
  for (; stepAt(place) && !stepAt(place).move; steps++) place = stepBack(place);
  return steps;
}

function placeAfterMove(root, move, steps) {
  let place = placeOfMove(root, move);
  for (let taken = 0; taken < steps; taken++) {
    const next = stepInto(place);
    if (next === place || stepAt(next).move) break;
    place = next;
  }
  return place;
}
