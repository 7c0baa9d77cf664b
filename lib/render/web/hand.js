// A game played by hand, from a position that the player showed.
const DRAG_PIXELS = 8, FLIGHT_MS = 220;
const counted = (count, unit) => `${count} ${unit}${count === 1 ? "" : "s"}`;

class Hand {
  constructor(player) {
    Object.assign(this, { player, run: player.shown, taken: player.count, moves: [], stacks: stacksAt(player.shown, player.count) });
    this.show(`Move a disk: tap or drag it, or press the keys of two pegs (${[...this.run.keys].join(" ")}).`);
  }

  get reached() { return this.run.goals.findIndex(goal => String(goal.map(JSON.stringify)) === String(this.stacks.map(JSON.stringify))); }

  show(message = "", tone = "", scene = {}) {
    const { player, run, moves, stacks } = this, last = moves.at(-1), total = this.taken + moves.length;
    if (this.reached >= 0 && !message) {
      [message, tone] = [`Solved in ${counted(total, "move")}${this.taken ? `, ${moves.length} of them yours` : ""}.` +
        (run.shortest ? ` The shortest way takes ${run.shortest}.` : ""), "good"];
    }
    player.view.show({ stacks, held: this.held, moved: last && stacks[last[1]].at(-1), ...scene });
    player.say(last ? `Move ${total}: ${describeMove(run, stacks, ...last)}` : `Your turn, after ${counted(total, "move")}`, message, tone);
    player.part("undo").disabled = !last;
  }

  // The first peg chosen gives the disk, and the second takes it.
  choose(peg, duration = FLIGHT_MS) {
    const from = this.held;
    this.held = from === undefined && this.stacks[peg].length ? peg : undefined;
    if (from === undefined) return this.held === peg ? this.show() : this.show(`Peg ${this.run.pegs[peg]} is empty, so no disk can leave it.`, "bad");
    if (from === peg) return this.show();
    const broken = ruleOf(this.run, this.stacks, from, peg);
    if (broken) return this.show(broken[1], "bad", { arrow: [from, peg, "refused"] });
    this.moves.push([from, peg]);
    this.stacks[peg].push(this.stacks[from].pop());
    this.show("", "", { duration });
  }

  press(event) {
    const peg = this.player.view.pegAt(event.clientX), wasHeld = this.held === peg;
    if (!wasHeld) this.choose(peg);
    this.grip = this.held === undefined ? null : { x: event.clientX, y: event.clientY, wasHeld };
  }

  drag(event) {
    if (!this.grip || this.held === undefined) return;
    this.grip.dragged ||= Math.hypot(event.clientX - this.grip.x, event.clientY - this.grip.y) > DRAG_PIXELS;
    if (this.grip.dragged) this.player.view.drag(this.stacks[this.held].at(-1), event);
  }

  release(event) {
    const grip = this.grip;
    this.grip = null;
    if (this.held !== undefined && (grip?.dragged || grip?.wasHeld)) this.choose(event.type === "pointerup" ? this.player.view.pegAt(event.clientX) : this.held, 0);
  }

  undo() {
    const [from, to] = this.moves.pop() ?? [];
    if (from !== undefined) this.stacks[from].push(this.stacks[to].pop());
    this.held = undefined;
    this.show("", "", { duration: FLIGHT_MS });
  }

  // The latest of the hand's positions that the shown game passes through: [own moves to it, shown moves to it].
  lastOnTheWay() {
    const { run } = this, pegs = run.pegs.length, disks = run.disks.length;
    const weights = Array.from({ length: disks * disks * pegs }, () => Math.floor(Math.random() * 2 ** 46));
    const weigh = (disk, peg, level) => weights[(disk * pegs + peg) * disks + level];
    const walk = (stacks, count, moveAt, visit) => {
      let sum = stacks.flatMap((stack, peg) => stack.map((disk, level) => weigh(disk, peg, level))).reduce((a, b) => a + b);
      for (let made = 0; visit(sum, made), made < count; made++) {
        const [from, to] = moveAt(made), disk = stacks[from].pop();
        sum += weigh(disk, to, stacks[to].push(disk) - 1) - weigh(disk, from, stacks[from].length);
      }
    };
    const own = new Map();
    let best = [0, this.taken];
    walk(stacksAt(run, this.taken), this.moves.length, made => this.moves[made], (sum, made) => own.set(sum, made));
    walk(stacksAt(run, 0), run.moves.length, made => moveOf(run, made), (sum, made) => { if (own.get(sum) >= best[0]) best = [own.get(sum), made]; });
    return best;
  }

  hint() {
    this.held = undefined;
    if (this.reached >= 0) return this.show();
    const [own, shown] = this.lastOnTheWay(), astray = this.moves.length - own;
    if (astray > 0) return this.show(`Hint: undo ${counted(astray, "move")} to get back to the game that is shown.`);
    if (shown === this.run.moves.length || !this.run.isFinished) return this.show("There is no hint, as the game that is shown does not reach the goal.");
    const [from, to] = moveOf(this.run, shown);
    this.show(`Hint: disk ${this.run.disks[this.stacks[from].at(-1)].name} from peg ${this.run.pegs[from]} to peg ${this.run.pegs[to]}.`, "", { arrow: [from, to, "hinted"] });
  }

  save() {
    const { run } = this, stacks = stacksAt(run, 0);
    const lines = Array.from({ length: this.taken + this.moves.length }, (_, made) => {
      const [from, to] = made < this.taken ? moveOf(run, made) : this.moves[made - this.taken];
      stacks[to].push(stacks[from].pop());
      return `${run.disks[stacks[to].at(-1)].traced} ${from} ${to}\n`;
    });
    const href = URL.createObjectURL(new Blob([run.headers[Math.max(this.reached, 0)], lines.join("")]));
    Object.assign(document.createElement("a"), { href, download: "game.trace" }).click();
  }
}
