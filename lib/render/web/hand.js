// A game played by hand, from a position that the player showed. It is kept until it is restarted.
const DRAG_PIXELS = 8, FLIGHT_MS = 220;

// Pages that are opened as files may share their storage, so the key tells one game from another.
function storageKey(run, index) {
  let hash = 0;
  for (const letter of run.headers[0] + run.before + run.moves) hash = Math.imul(hash, 31) + letter.charCodeAt(0) | 0;
  return `huger ${location.pathname} ${index} ${hash}`;
}

// A browser may refuse a page its storage. The game then lasts until the page is left.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

class Hand {
  constructor(player, run, index) {
    Object.assign(this, { player, run, key: storageKey(run, index) });
    const { taken = 0, moves = [] } = withStorage(storage => JSON.parse(storage.getItem(this.key))) ?? {};
    this.begin(taken);
    for (const [from, to] of moves) this.makeMove(from, to);
  }

  // `taken` is how many of the shown moves come before the first of one's own.
  begin(taken) {
    Object.assign(this, { taken, moves: [], stacks: stacksAt(this.run, taken), held: undefined });
  }

  makeMove(from, to) {
    this.moves.push([from, to]);
    this.stacks[to].push(this.stacks[from].pop());
  }

  store() { withStorage(storage => storage.setItem(this.key, JSON.stringify({ taken: this.taken, moves: this.moves }))); }

  get reached() { return this.run.goals.findIndex(goal => JSON.stringify(goal) === JSON.stringify(this.stacks)); }

  // A game with no move of one's own yet starts from the position that is shown.
  takeOver(count) {
    this.held = undefined;
    if (this.moves.length > 0) {
      this.show(this.reached >= 0 ? "" : "Your game is as you left it. Restart begins a new one.");
      return;
    }
    this.begin(count);
    this.show(`Move a disk: tap or drag it, or press the keys of two pegs (${[...this.run.keys].join(" ")}).`);
  }

  restart() {
    this.begin(0);
    this.store();
    this.takeOver(0);
  }

  praise(total) {
    const { run, moves } = this;
    const share = BigInt(moves.length) < total ? `, ${moves.length} of them yours` : "";
    const from = run.before > 0n ? ` from move ${run.before}` : "";
    return `Solved in ${counted(total, "move")}${share}.` + (run.shortest ? ` The shortest way${from} takes ${run.shortest}.` : "");
  }

  show(message = "", tone = "", scene = {}) {
    const { player, run, moves, stacks } = this, last = moves.at(-1);
    const total = run.before + BigInt(this.taken + moves.length);
    const caption = last ? `Move ${total}: ${describeMove(run, stacks, ...last)}` : `Your turn, after ${counted(total, "move")}`;
    player.view.show({ stacks, held: this.held, moved: last && stacks[last[1]].at(-1), ...scene });
    if (this.reached >= 0 && !message) player.say(caption, this.praise(total), "good");
    else player.say(caption, message, tone);
    player.part("undo").disabled = !last;
  }

  lift(peg) {
    if (this.stacks[peg].length === 0) return this.show(`Peg ${this.run.pegs[peg]} is empty, so no disk can leave it.`, "bad");
    this.held = peg;
    this.show();
  }

  // The first peg chosen gives the disk, and the second takes it.
  choose(peg, duration = FLIGHT_MS) {
    const from = this.held;
    if (from === undefined) return this.lift(peg);
    this.held = undefined;
    if (from === peg) return this.show();
    const broken = ruleOf(this.run, this.stacks, from, peg);
    if (broken) return this.show(broken[1], "bad", { arrow: [from, peg, "refused"] });
    this.makeMove(from, peg);
    this.store();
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

  // A tap leaves the disk in the air. A drag or a second tap puts it down.
  release(event) {
    const putsDown = this.held !== undefined && (this.grip?.dragged || this.grip?.wasHeld);
    this.grip = null;
    if (putsDown) this.choose(event.type === "pointerup" ? this.player.view.pegAt(event.clientX) : this.held, 0);
  }

  undo() {
    if (this.moves.length > 0) {
      const [from, to] = this.moves.pop();
      this.stacks[from].push(this.stacks[to].pop());
      this.store();
    }
    this.held = undefined;
    this.show("", "", { duration: FLIGHT_MS });
  }

  hint() {
    const { run, stacks } = this;
    this.held = undefined;
    this.ways ??= new ShortestWays(run);
    if (this.reached >= 0) return this.show();
    if (this.ways.isTooLarge) return this.show("This game has over 3 million positions, which is too many to search for a hint.");
    const way = this.ways.nextFrom(stacks);
    if (!way) return this.show("No way leads to the goal from here.");
    const [from, to] = way.move, disk = run.disks[stacks[from].at(-1)];
    this.show(`Hint: disk ${disk.name} from peg ${run.pegs[from]} to peg ${run.pegs[to]}. The goal is ${counted(way.length, "move")} away.`,
      "", { arrow: [from, to, "hinted"] });
  }

  save() {
    const { run } = this, stacks = stacksAt(run, 0);
    const watched = Array.from({ length: this.taken }, (_, index) => moveOf(run, index));
    const lines = watched.concat(this.moves).map(([from, to]) => {
      stacks[to].push(stacks[from].pop());
      return `${run.disks[stacks[to].at(-1)].traced} ${from} ${to}\n`;
    });
    const href = URL.createObjectURL(new Blob([run.headers[Math.max(this.reached, 0)], lines.join("")]));
    Object.assign(document.createElement("a"), { href, download: "game.trace" }).click();
  }
}
