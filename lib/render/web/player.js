"use strict";
const FIRST_MOVE_CODE = 63, CHECKPOINT = 4096, LISTED = 13;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function moveOf(run, index) {
  const code = run.moves.charCodeAt(index) - FIRST_MOVE_CODE;
  return [code >> 3, code & 7];
}

// The disks on each peg after `count` moves. A disk is its place among the board's.
function stacksAt(run, count) {
  let disks = 0;
  run.checkpoints ??= [run.pegs.map(peg => peg.disks.map(() => disks++))];
  const known = Math.min(Math.floor(count / CHECKPOINT), run.checkpoints.length - 1);
  const stacks = structuredClone(run.checkpoints[known]);
  for (let made = known * CHECKPOINT; made < count;) {
    const [from, to] = moveOf(run, made++);
    stacks[to].push(stacks[from].pop());
    if (made === run.checkpoints.length * CHECKPOINT) run.checkpoints.push(structuredClone(stacks));
  }
  return stacks;
}

function describeMove(run, count) {
  const [from, to] = moveOf(run, count - 1);
  return `disk ${run.names[stacksAt(run, count)[to].at(-1)]} from peg ${run.pegs[from].name} to peg ${run.pegs[to].name}`;
}

// The named calls that a step is inside; null past the recursion's end.
function callsAt(plan, step) {
  const calls = [];
  for (let node = plan.at(-1), before = step > 0n ? step - 1n : 0n; node;) {
    if (before >= BigInt(node[1])) return null;
    if (node[0]) calls.push(node[0]);
    node = node[2].map(id => plan[id]).find(child => before < BigInt(child[1]) || void (before -= BigInt(child[1])));
  }
  return step > 0n ? calls : calls.slice(0, 1);
}

function item(text, current, bad, onclick) {
  const element = Object.assign(document.createElement("li"), { textContent: text, className: bad ? "bad" : "", onclick });
  if (current) element.setAttribute("aria-current", "true");
  return element;
}

class Player {
  constructor(root) {
    Object.assign(this, JSON.parse(root.querySelector("script").textContent), { root, timer: null });
    const boards = [...root.querySelectorAll(".board")];
    root.append(document.getElementById("player").content.cloneNode(true));
    this.part("stage").append(...boards);
    this.lines = this.text.split("\n");
    this.runs.forEach((run, index) => {
      Object.assign(run, { board: boards[index], before: BigInt(run.before), names: run.pegs.flatMap(peg => peg.disks) });
      run.faultAt = run.fault && clamp(Number(BigInt(run.fault) - run.before), 0, run.moves.length);
      this.part("runs").add(new Option(`Run ${index + 1}: ${run.title}${run.fault ? " (fault)" : ""}`, index));
    });
    this.part("runs").hidden = this.runs.length === 1;
    this.part("fault").disabled = !this.runs.some(run => run.fault);
    this.listen();
    this.choose(this.run);
    if (this.atFault) this.toFault();
  }

  part(name) { return this.root.querySelector("." + name); }
  get period() { return Math.max(this.delay, 1) / this.part("speed").value; }

  listen() {
    const speed = this.part("speed");
    const faster = by => { speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1); };
    const actions = {
      start: () => this.seek(0), end: () => this.seek(Infinity),
      back: () => this.seek(this.count - 1), forward: () => this.seek(this.count + 1),
      play: () => this.timer ? this.pause() : this.play(), fault: () => this.toFault(),
      toggle: () => { this.calls = !this.calls; this.showCalls(); },
    };
    for (const name in actions) this.part(name).onclick = actions[name];
    this.part("seek").oninput = event => this.seek(Number(event.target.value));
    this.part("runs").onchange = event => this.choose(Number(event.target.value));
    this.keys = {
      " ": actions.play, arrowleft: actions.back, arrowright: actions.forward, home: actions.start, end: actions.end,
      f: actions.fault, c: actions.toggle, "+": () => faster(1), "=": () => faster(1), "-": () => faster(-1),
      n: () => this.choose(this.run + 1), p: () => this.choose(this.run - 1),
    };
    let pressed;
    this.part("stage").onpointerdown = event => { pressed = event.clientX; };
    this.part("stage").onpointerup = event => {
      const swipe = event.clientX - pressed;
      (swipe < -30 ? actions.forward : swipe > 30 ? actions.back : actions.play)();
    };
  }

  choose(index) {
    this.run = this.part("runs").value = clamp(index, 0, this.runs.length - 1);
    this.shown = this.runs[this.run];
    for (const run of this.runs) run.board.toggleAttribute("hidden", run !== this.shown);
    this.part("title").textContent = this.shown.title;
    this.part("seek").max = this.shown.moves.length;
    this.seek(0);
  }

  toFault() {
    const index = this.shown.fault ? this.run : this.runs.findIndex(run => run.fault);
    if (index < 0) return;
    this.choose(index);
    this.seek(this.shown.faultAt);
  }

  seek(count) { this.pause(); this.show(count); }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.part("play").textContent = "Play";
    this.part("caption").setAttribute("aria-live", "polite");
  }

  play() {
    if (this.count === this.shown.moves.length) this.show(0);
    this.part("play").textContent = "Pause";
    this.part("caption").setAttribute("aria-live", "off");
    const tick = () => {
      const wait = Math.max(this.period, 16);
      this.timer = setTimeout(tick, wait);
      this.show(this.count + Math.round(wait / this.period));
      if (this.count === this.shown.moves.length) this.pause();
    };
    tick();
  }

  show(count) {
    const run = this.shown, previous = this.count;
    this.count = count = clamp(count, 0, run.moves.length);
    const step = run.before + BigInt(count), stacks = stacksAt(run, count), atEnd = count === run.moves.length;
    const caption = `Move ${step} of ${run.last}` + (count > 0 ? `: ${describeMove(run, count)}` : step > 0n ? "" : ": the start");
    this.showDisks(stacks, Math.abs(count - previous) === 1);
    run.board.querySelector(".refusal").toggleAttribute("hidden", !atEnd);
    run.board.setAttribute("aria-label", stacks.map((stack, peg) =>
      `Peg ${run.pegs[peg].name}: ${stack.map(disk => run.names[disk]).join(", ") || "empty"}.`).join(" "));
    this.part("caption").textContent = caption;
    this.part("message").textContent = atEnd || count === run.faultAt ? run.message : "";
    this.part("message").className = `message ${run.fault ? "bad" : run.solved ? "good" : ""}`;
    this.part("seek").value = count;
    this.part("seek").setAttribute("aria-valuetext", caption);
    this.showCalls();
    this.text ? this.showLines() : this.showMoves();
  }

  // Up, across and down, where just one move lies between.
  showDisks(stacks, travels) {
    const run = this.shown, elements = run.board.querySelectorAll(".disk");
    const at = (x, level) => `translate(${x}px, ${run.ground - level * run.rise}px)`;
    stacks.forEach((stack, peg) => stack.forEach((disk, index) => {
      const element = elements[disk], from = element.place, to = element.place = [run.pegs[peg].x, index + 1];
      element.getAnimations().forEach(animation => animation.cancel());
      element.style.transform = at(...to);
      if (travels && from && from[0] !== to[0] && this.travel && !stillness.matches && this.period >= 90) {
        const path = [at(...from), at(from[0], run.sky), at(to[0], run.sky), at(...to)];
        element.animate(path.map(transform => ({ transform, easing: "ease-in-out" })), Math.min(0.85 * this.period, 900));
      }
    }));
  }

  showCalls() {
    const run = this.shown, departure = BigInt(run.departure);
    const step = run.before + BigInt(this.count + (this.count === run.moves.length && run.illegal));
    const departed = departure > 0n && step >= departure, calls = run.plan && callsAt(run.plan, departed ? departure : step);
    const heading = this.part("stack h3");
    this.part("stack").hidden = !this.calls;
    this.part("toggle").setAttribute("aria-pressed", Boolean(this.calls));
    heading.className = departed ? "bad" : "";
    heading.textContent = !run.plan ? "No recursion joins these ends." : !calls ? "The recursion has ended." :
      departed ? `Move ${departure} left the recursion in` : "Calls";
    this.part("calls").replaceChildren(...(calls ?? []).map((call, depth) => item(call, depth === calls.length - 1, false)));
    this.part("calls").style.minHeight = `${1.5 * Math.min(run.plan?.at(-1)[2].length ? parseInt(/\d+/.exec(run.plan.at(-2)[0])) : 0, 12)}em`;
  }

  list(first, last, current, itemAt) {
    const start = clamp(current - (LISTED >> 1), first, Math.max(first, last + 1 - LISTED));
    this.part("moves").replaceChildren(...Array.from({ length: Math.min(LISTED, last + 1 - start) }, (_, i) => itemAt(start + i)));
  }

  showMoves() {
    const run = this.shown;
    this.list(1, run.moves.length, this.count, count => item(`${run.before + BigInt(count)}. ${describeMove(run, count)}`,
      count === this.count, count === run.faultAt && !run.illegal, () => this.seek(count)));
  }

  showLines() {
    const run = this.shown, atFault = this.count === run.faultAt && this.faultLine > 0 && this.runs.find(other => other.fault) === run;
    const current = atFault ? this.faultLine : run.lines[Math.max(this.count - 1, 0)] ?? this.firstLine;
    this.part("listed").textContent = "What the program printed";
    this.list(this.firstLine, this.firstLine + this.lines.length - 1, current, line =>
      item(`${String(line).padStart(4)}  ${this.lines[line - this.firstLine]}`, line === current && (atFault || this.count > 0),
        line === this.faultLine, () => run.lines.includes(line) && this.seek(run.lines.lastIndexOf(line) + 1)));
  }
}

const players = [...document.querySelectorAll(".player")].map(root => new Player(root));

addEventListener("keydown", event => {
  const player = players.find(each => each.root.contains(event.target)) ?? players[0];
  const action = player?.keys[event.key.toLowerCase()];
  const isOwn = event.target.matches?.(event.key === " " ? "button, select, summary" : "select");
  if (action && !isOwn && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
});

function followAddress() {
  if (players.length > 0 && /^#\d+$/.test(location.hash)) players[0].seek(Number(BigInt(location.hash.slice(1)) - players[0].shown.before));
}
addEventListener("hashchange", followAddress);
followAddress();
