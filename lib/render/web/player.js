// The player: its controls and keys, and the address that follows it.
const FIRST_MOVE_CODE = 63, CHECKPOINT = 4096, SWIPE_PIXELS = 30, ADDRESS_MS = 200;

function moveOf(run, index) {
  const code = run.moves.charCodeAt(index) - FIRST_MOVE_CODE;
  return [code >> 3, code & 7];
}

function stacksAt(run, count) {
  run.checkpoints ??= [run.start];
  const known = Math.min(Math.floor(count / CHECKPOINT), run.checkpoints.length - 1);
  const stacks = structuredClone(run.checkpoints[known]);
  for (let made = known * CHECKPOINT; made < count;) {
    const [from, to] = moveOf(run, made++);
    stacks[to].push(stacks[from].pop());
    if (made === run.checkpoints.length * CHECKPOINT) run.checkpoints.push(structuredClone(stacks));
  }
  return stacks;
}

function describeMove(run, after, from, to) {
  return `disk ${run.disks[after[to].at(-1)].name} from peg ${run.pegs[from]} to peg ${run.pegs[to]}`;
}

class Player {
  constructor(root) {
    Object.assign(this, JSON.parse(root.querySelector("script").textContent), { root, isAlone: root.matches(".alone") });
    root.append(document.getElementById("player").content.cloneNode(true));
    this.runs.forEach((run, index) => {
      Object.assign(run, { before: BigInt(run.before), departure: BigInt(run.departure), goal: run.goals[Math.max(run.reached, 0)], isFinished: run.reached >= 0 });
      run.plan &&= run.plan.map(([call, moves, children, values]) => ({ call, moves: BigInt(moves), children, values }));
      run.faultAt = run.fault && clamp(Number(BigInt(run.fault) - run.before), 0, run.moves.length);
      this.part("runs").add(new Option(`Run ${index + 1}: ${run.title}${run.fault ? " (fault)" : ""}`, index));
    });
    this.part("runs").hidden = this.runs.length === 1;
    this.part("fault").hidden = !this.runs.some(run => run.fault);
    this.part("full").hidden = !document.fullscreenEnabled;
    root.classList.toggle("with-calls", this.isAlone && this.runs.some(run => run.plan));
    this.part("toggle").hidden = !root.matches(".with-calls");
    root.classList.toggle("still", !this.isAlone && this.runs.every(run => !run.moves));
    this.view = new BoardView(this.part("stage"), this.labels);
    this.recursion = this.isAlone ? new RecursionView(this) : null;
    this.listen();
    this.choose(0, this.isAlone ? 0 : Infinity);
  }

  part(name) { return this.root.querySelector("." + name); }
  get period() { return Math.max(this.delay, 1) / this.part("speed").value; }

  listen() {
    const speed = this.part("speed"), stage = this.part("stage");
    const faster = by => { speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1); };
    const actions = {
      start: () => this.seek(0), end: () => this.seek(Infinity), back: () => this.seek(this.count - 1), forward: () => this.seek(this.count + 1),
      play: () => this.timer ? this.pause() : this.play(), fault: () => this.toFault(),
      toggle: () => { this.part("toggle").ariaPressed = this.root.classList.toggle("with-calls"); },
      full: () => document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen(),
      take: () => this.takeOver(), leave: () => this.seek(this.count), undo: () => this.hand.undo(), hint: () => this.hand.hint(), save: () => this.hand.save(),
    };
    for (const name in actions) this.part(name).onclick = actions[name];
    this.part("seek").oninput = event => this.seek(Number(event.target.value));
    this.part("runs").onchange = event => this.turnTo(Number(event.target.value));
    this.keys = {
      " ": actions.play, arrowleft: actions.back, arrowright: actions.forward, home: actions.start, end: actions.end, f: actions.fault,
      "+": () => faster(1), "=": () => faster(1), "-": () => faster(-1), n: () => this.turnTo(this.run + 1), p: () => this.turnTo(this.run - 1),
      ...this.isAlone && { c: actions.toggle, z: actions.full, t: actions.take },
    };
    this.handKeys = { u: actions.undo, backspace: actions.undo, h: actions.hint, s: actions.save, t: actions.leave, escape: actions.leave, z: actions.full };
    let pressed;
    stage.onpointerdown = event => {
      pressed = event.clientX;
      stage.setPointerCapture(event.pointerId);
      this.hand?.press(event);
    };
    stage.onpointermove = event => this.hand?.drag(event);
    stage.onpointercancel = event => this.hand?.release(event);
    stage.onpointerup = event => {
      const swipe = event.clientX - pressed;
      if (this.hand) this.hand.release(event);
      else (swipe < -SWIPE_PIXELS ? actions.forward : swipe > SWIPE_PIXELS ? actions.back : actions.play)();
    };
  }

  actionFor(key) {
    const peg = key.length === 1 ? this.shown.keys.indexOf(key) : -1;
    return !this.hand ? this.keys[key] : peg >= 0 ? () => this.hand.choose(peg) : this.handKeys[key];
  }

  choose(index, count) {
    this.run = this.part("runs").value = clamp(index, 0, this.runs.length - 1);
    this.shown = this.runs[this.run];
    this.part("title").textContent = this.shown.title;
    this.part("seek").max = this.shown.moves.length;
    this.view.lay(this.shown);
    this.recursion?.lay(this.shown);
    this.seek(count);
  }

  // Another run is another place in the history.
  turnTo(index, count = 0) {
    if (!this.runs[index] || index === this.run) return;
    if (this.isAlone) {
      this.writeAddress();
      history.pushState(null, "", location.href);
    }
    this.choose(index, count);
  }

  toFault() {
    this.turnTo(this.shown.fault ? this.run : this.runs.findIndex(run => run.fault));
    if (this.shown.fault) this.seek(this.shown.faultAt);
  }

  takeOver() {
    this.seek(this.count === this.shown.moves.length && this.shown.isFinished ? 0 : this.count);
    this.root.classList.add("by-hand");
    this.hand = new Hand(this);
  }

  seek(count) {
    this.pause();
    this.hand = null;
    this.root.classList.remove("by-hand");
    this.show(count);
  }

  setPlaying(playing) {
    this.root.classList.toggle("playing", playing);
    this.part("play span").textContent = playing ? "Pause" : "Play";
    this.part("caption").ariaLive = playing ? "off" : "polite";
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.setPlaying(false);
  }

  play() {
    if (this.count === this.shown.moves.length) this.show(0);
    this.setPlaying(true);
    const tick = () => {
      const wait = Math.max(this.period, 16);
      this.timer = setTimeout(tick, wait);
      this.show(this.count + Math.round(wait / this.period));
      if (this.count === this.shown.moves.length) this.pause();
    };
    tick();
  }

  say(caption, message, tone) {
    this.part("caption").textContent = caption;
    this.part("message").textContent = message;
    this.part("message").className = `message ${tone}`;
  }

  show(count) {
    const run = this.shown, previous = this.count;
    this.count = count = clamp(count, 0, run.moves.length);
    const step = run.before + BigInt(count), stacks = stacksAt(run, count), atEnd = count === run.moves.length, last = count > 0 && moveOf(run, count - 1);
    const travels = Math.abs(count - previous) === 1 && this.travel && this.period >= 90, refused = atEnd && run.refused;
    const caption = `Move ${step}${this.ending ? "" : ` of ${run.last}`}` + (last ? `: ${describeMove(run, stacks, ...last)}` : step > 0n ? "" : ": the start");
    this.view.show({ stacks, moved: last && !refused && stacks[last[1]].at(-1), arrow: refused && [...refused, "refused"], duration: travels && Math.min(0.85 * this.period, 900) });
    if (this.ending) this.say(atEnd ? this.ending : caption, "", "");
    else this.say(caption, atEnd || count === run.faultAt ? run.message : "", run.fault ? "bad" : run.isFinished ? "good" : "");
    this.part("seek").value = count;
    this.part("seek").ariaValueText = caption;
    this.recursion?.show(count);
    // Browsers refuse to rewrite the address at every frame.
    if (this.isAlone) this.addressTimer ??= setTimeout(() => this.writeAddress(), ADDRESS_MS);
  }

  writeAddress() {
    this.addressTimer = clearTimeout(this.addressTimer);
    if (location.hash || this.run || this.count) history.replaceState(null, "", `#run=${this.run + 1}&move=${this.shown.before + BigInt(this.count)}`);
  }

  followAddress() {
    const [, number, step] = /^#(?:run=(\d+)&?)?(?:(?:move=)?(\d+))?$/.exec(location.hash) ?? [];
    const index = clamp((number ?? 1) - 1, 0, this.runs.length - 1);
    this.choose(index, Number(BigInt(step ?? 0) - this.runs[index].before));
  }
}

const players = [...document.querySelectorAll(".player")].map(root => new Player(root));
let lastUsed = players.find(player => player.isAlone), focusIsByPointer = false;

for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, event => {
    focusIsByPointer ||= type === "pointerdown";
    lastUsed = players.find(player => player.root.contains(event.target)) ?? lastUsed;
  });
}

// What the keyboard has reached keeps the keys that it needs, and so does text that scrolls.
function keepsKey(target, key) {
  const scrolls = target.matches("[tabindex]") && (target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight);
  if (key === " ") return !focusIsByPointer && (scrolls || target.matches("button, select, summary"));
  return key.length > 1 && (scrolls || (!focusIsByPointer && target.matches("select")));
}

addEventListener("keydown", event => {
  const key = event.key.toLowerCase(), isInView = player => player?.root.checkVisibility?.() ?? Boolean(player);
  focusIsByPointer &&= key !== "tab";
  // In a report, Space, Home and End scroll the page until a player has been used.
  const player = isInView(lastUsed) ? lastUsed : key.startsWith("arrow") ? players.find(isInView) : null;
  const action = player?.actionFor(key);
  if (action && !keepsKey(event.target, key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
});

if (lastUsed) {
  const alone = lastUsed;
  addEventListener("popstate", () => alone.followAddress());
  addEventListener("pagehide", () => alone.writeAddress());
  alone.followAddress();
}
