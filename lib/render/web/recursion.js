// The recursion: bars along the time line, the calls under way, and the procedure that is running.
// A statement's numbers say which child of a call it makes, out of how many.
const TOWER_NAMES = ["n", "source", "target", "helper"], PAIR_NAMES = ["n", "a", "b", "c"];
const TOWER_STEPS = [["SolveTower(n − 1, source, helper, target)", 0, 3], ["move a disk from source to target", 1, 3], ["SolveTower(n − 1, helper, target, source)", 2, 3]];
const PROCEDURES = {
  SolveTower: [TOWER_NAMES, [["if n is 0, return"], ...TOWER_STEPS]],
  Detours: [TOWER_NAMES, [["if n is 0, return"], ["if source to target is allowed:"], ...TOWER_STEPS.map(([text, ...place]) => ["  " + text, ...place]),
    ["otherwise:"], ["  SolveTower(n − 1, source, target, helper)", 0, 5], ["  move a disk from source to helper", 1, 5],
    ["  SolveTower(n − 1, target, source, helper)", 2, 5], ["  move a disk from helper to target", 3, 5], ["  SolveTower(n − 1, source, target, helper)", 4, 5]]],
  SolveHuger: [PAIR_NAMES, [["if n is 1:"], ["  move a disk from a to c", 0, 2], ["  move a disk from a to b", 1, 2],
    ["otherwise:"], ["  MoveStackOfPairs(n − 1, a, b, c)", 0, 6], ["  move a disk from a to c", 1, 6], ["  move a disk from a to c", 2, 6],
    ["  MoveStackOfPairs(n − 1, b, a, c)", 3, 6], ["  move a disk from c to b", 4, 6], ["  SolveHuger(n − 1, a, b, c)", 5, 6]]],
  MoveStackOfPairs: [PAIR_NAMES, [["if n is 1:"], ["  move a disk from a to c", 0, 3], ["  move a disk from a to b", 1, 3], ["  move a disk from c to b", 2, 3],
    ["otherwise:"], ["  MoveStackOfPairs(n − 1, a, b, c)", 0, 7], ["  move a disk from a to c", 1, 7], ["  move a disk from a to c", 2, 7],
    ["  MoveStackOfPairs(n − 1, b, a, c)", 3, 7], ["  move a disk from c to b", 4, 7], ["  move a disk from c to b", 5, 7], ["  MoveStackOfPairs(n − 1, a, b, c)", 6, 7]]],
};
const LEAST_BAR = 3;

function item(text, current, onclick) {
  return Object.assign(document.createElement("li"), { textContent: text, ariaCurrent: current ? "true" : null, onclick });
}

// The named calls that a step is inside, outermost first, each with the steps before it and the child that it is in.
function callsAt(plan, step) {
  const calls = [];
  for (let node = plan.at(-1), start = 0n; node?.children.length && step <= start + node.moves;) {
    const call = { node, start, child: 0 };
    while (step > start + plan[node.children[call.child]].moves) start += plan[node.children[call.child++]].moves;
    if (node.call) calls.push(call);
    node = plan[node.children[call.child]];
  }
  return calls;
}

class RecursionView {
  constructor(player) {
    Object.assign(this, { player, svg: player.part("tree").appendChild(shape("svg", {})) });
    new ResizeObserver(() => this.run && (this.lay(this.run), this.show(this.count))).observe(player.part("tree"));
  }

  // From the first move shown, and no further than the moves keep to the recursion.
  span({ node, start }) {
    const { before, moves, departure } = this.run, end = departure > 0n ? Math.min(Number(departure - 1n - before), moves.length) : moves.length;
    return [start, start + node.moves].map(step => clamp(Number(step - before), 0, Math.max(end, 0)));
  }

  bar(call, depth, attributes) {
    const [from, to] = this.span(call), width = (to - from) * this.scale;
    return shape("rect", { x: from * this.scale, y: depth * this.row, width: Math.max(width - 1, 2), height: Math.max(this.row - 1, 1), ...attributes });
  }

  // Bars too thin to see are left out, so the work does not grow with the game.
  lay(run) {
    const tree = this.player.part("tree"), bars = [];
    this.run = run;
    this.scale = tree.clientWidth / Math.max(run.moves.length, 1);
    const gather = (node, start, depth) => {
      const [from, to] = this.span({ node, start });
      if ((to - from) * this.scale < LEAST_BAR) return;
      if (node.call) bars.push({ node, start, depth, from, to });
      for (const child of node.children.map(id => run.plan[id])) {
        gather(child, start, depth + Boolean(node.call));
        start += child.moves;
      }
    };
    if (run.plan) gather(run.plan.at(-1), 0n, 0);
    this.depth = bars.reduce((most, bar) => Math.max(most, bar.depth + 1), 1);
    this.row = tree.clientHeight / Math.max(this.depth, 3);
    const type = Math.min(0.7 * this.row, 0.8 * parseFloat(getComputedStyle(tree).fontSize));
    this.current = shape("g", { class: "current" });
    this.svg.replaceChildren(...bars.map(call => {
      const bar = this.bar(call, call.depth, { class: `call ${call.node.call.startsWith("Solve") ? "" : "helper"}` });
      bar.append(shape("title", {}, call.node.call));
      bar.onclick = () => this.player.seek(call.from + 1);
      return bar;
    }), this.current, ...bars.flatMap(({ node, from, to, depth }) => {
      const text = [node.call, `n = ${node.values[0]}`, `${node.values[0]}`].find(each => (0.62 * each.length + 0.6) * type < (to - from) * this.scale);
      return text && type >= LEAST_TYPE ? shape("text", { x: (from + to) / 2 * this.scale, y: (depth + 0.5) * this.row, "font-size": type }, text) : [];
    }));
  }

  show(count) {
    const run = this.run, part = name => this.player.part(name);
    const step = run.before + BigInt(count + (count === run.moves.length && Boolean(run.refused)));
    const departed = run.departure > 0n && step >= run.departure, at = departed ? run.departure : step;
    const calls = run.plan ? callsAt(run.plan, at || 1n).slice(0, at ? Infinity : 1) : [];
    this.count = count;
    this.current.replaceChildren(...calls.slice(0, departed || !at ? 0 : this.depth).map((call, depth) => this.bar(call, depth, {})),
      shape("path", { d: `M${clamp((count - 0.5) * this.scale, 1, Infinity)} 0v${this.depth * this.row}` }));
    part("stack").textContent = !run.plan ? "No recursion joins these ends." : !calls.length ? "The recursion has ended." :
      departed ? `Move ${at} left the recursion in` : "Calls under way";
    part("stack").classList.toggle("bad", departed);
    part("calls").replaceChildren(...calls.map((call, depth) =>
      item(call.node.call, depth === calls.length - 1, () => this.player.seek(this.span(call)[0] + 1))));
    part("calls").scrollTop = part("calls").scrollHeight;
    this.showProcedure(calls.at(-1), at > 0n);
  }

  showProcedure(call, hasBegun) {
    const part = name => this.player.part(name), name = call?.node.call.split("(")[0];
    const hasDetours = name === "SolveTower" && this.run.plan.some(node => node.call && node.children.length === 5);
    const [names, statements] = PROCEDURES[hasDetours ? "Detours" : name] ?? [[], []];
    part("signature").textContent = names.length ? `${name}(${names.join(", ")})` : "";
    part("arguments").textContent = names.map((each, index) => `${each}\u00a0=\u00a0${index ? this.run.pegs[call.node.values[index]] : call.node.values[0]}`).join(", ");
    part("statements").replaceChildren(...statements.map(([text, child, children]) =>
      item(text, hasBegun && child === call.child && children === call.node.children.length)));
    part("statements").style.height = `${1.5 * (name === "SolveHuger" ? PROCEDURES.MoveStackOfPairs[1] : statements).length}em`;
  }
}
