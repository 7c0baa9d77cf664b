// The player: which run and move it shows, and its controls.
const SWIPE_PIXELS = 30, LEAST_FLIGHT_PERIOD_MS = 90, FRAME_MS = 16;

class Player {
  constructor(root) {
    // A player is alone on a page of huger-render's. In a report it is small, and shows only moves.
    Object.assign(this, JSON.parse(root.querySelector("script").textContent), { root, isAlone: root.matches(".alone"), hands: [] });
    root.append(document.getElementById("player").content.cloneNode(true));
    this.runs.forEach((run, index) => {
      prepareRun(run);
      this.part("runs").add(new Option(`Run ${index + 1}: ${run.title}${run.fault ? " (fault)" : ""}`, index));
    });
    const hasCalls = this.runs.some(run => run.root);
    this.part("runs").hidden = this.runs.length === 1;
    this.part("fault").hidden = !this.runs.some(run => run.fault);
    this.part("full").hidden = !document.fullscreenEnabled;
    this.part("toggle").hidden = !hasCalls;
    root.classList.toggle("with-calls", hasCalls);
    root.classList.toggle("still", !this.isAlone && this.runs.every(run => !run.moves));
    this.view = new BoardView(this.part("stage"), this.labels);
    if (this.isAlone) {
      this.panel = new CodePanel(this);
      this.bars = new CallBars(this);
    }
    this.listenToButtons();
    this.listenToBoard();
    this.choose(0, this.isAlone ? 0 : Infinity);
  }

  part(name) { return this.root.querySelector("." + name); }
  get period() { return Math.max(this.delay, 1) / this.part("speed").value; }
  get showsCalls() { return this.root.matches(".with-calls"); }

  // Each action is named after the class of its button.
  listenToButtons() {
    this.actions = {
      start: () => this.seek(0),
      end: () => this.seek(Infinity),
      back: () => this.stepByMove(-1),
      forward: () => this.stepByMove(1),
      play: () => this.timer ? this.pause() : this.play(),
      fault: () => this.toFault(),
      flag: () => this.toFault(),
      toggle: () => this.toggleCalls(),
      full: () => document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen(),
      help: () => this.part("keys").showModal(),
      previous: () => this.stepByLine(stepBack, this.place),
      into: () => this.stepByLine(stepInto, this.place),
      over: () => this.stepByLine(stepOver, this.place?.slice(0, this.depth)),
      out: () => this.stepByLine(stepOut, this.place?.slice(0, this.depth)),
      take: () => this.takeOver(),
      leave: () => this.leaveHand(),
      undo: () => this.hand?.undo(),
      hint: () => this.hand?.hint(),
      save: () => this.hand?.save(),
      restart: () => this.hand ? this.hand.restart() : this.seek(0),
    };
    for (const name in this.actions) this.part(name).onclick = this.actions[name];
    this.part("seek").oninput = event => this.seek(Number(event.target.value));
    this.part("runs").onchange = event => this.turnTo(Number(event.target.value));
  }

  listenToBoard() {
    const stage = this.part("stage");
    let pressedAt = null;
    stage.onpointerdown = event => {
      // On a Mac, a click with Control is a right-click.
      if (event.button !== 0 || event.ctrlKey) return;
      pressedAt = event.clientX;
      stage.setPointerCapture(event.pointerId);
      this.hand?.press(event);
    };
    stage.onpointermove = event => this.hand?.drag(event);
    stage.onpointerup = stage.onpointercancel = event => {
      if (pressedAt === null) return;
      const swipe = event.clientX - pressedAt;
      pressedAt = null;
      if (this.hand) this.hand.release(event);
      else if (event.type === "pointercancel") return;
      else if (Math.abs(swipe) > SWIPE_PIXELS) this.stepByMove(swipe < 0 ? 1 : -1);
      else this.actions.play();
    };
  }

  changeSpeed(by) {
    const speed = this.part("speed");
    speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
  }

  toggleCalls() {
    if (this.part("toggle").hidden) return;
    this.part("toggle").ariaPressed = this.root.classList.toggle("with-calls");
    this.show(this.count, this.place, this.depth);
  }

  choose(index, count) {
    this.run = this.part("runs").value = clamp(index, 0, this.runs.length - 1);
    const run = this.shown = this.runs[this.run];
    this.part("title").textContent = run.title;
    this.part("rules").textContent = describeRules(run);
    this.part("seek").max = run.moves.length;
    this.part("flag").hidden = !run.fault;
    this.part("flag").style.setProperty("--share", (run.faultAt ?? 0) / Math.max(run.moves.length, 1));
    this.view.lay(run);
    this.panel?.lay(run);
    this.bars?.lay(run);
    this.seek(count);
  }

  // Another run is another place in the history.
  turnTo(index) {
    if (!this.runs[index] || index === this.run) return;
    this.address?.push();
    this.choose(index, 0);
  }

  toFault() {
    this.turnTo(this.shown.fault ? this.run : this.runs.findIndex(run => run.fault));
    if (this.shown.fault) this.seek(this.shown.faultAt);
  }

  takeOver() {
    const run = this.shown;
    this.pause();
    this.root.classList.add("by-hand");
    this.hand = this.hands[this.run] ??= new Hand(this, run, this.run);
    this.hand.takeOver(this.count === run.moves.length && run.isFinished ? 0 : this.count);
    this.address.update();
  }

  leaveHand() { this.seek(this.count, this.place, this.depth); }

  seek(count, place, depth) {
    this.pause();
    this.hand = null;
    this.root.classList.remove("by-hand");
    this.show(count, place, depth);
  }

  stepByMove(by) {
    // Some lines may have run since the last move, and then going back returns to that move.
    const isPastMove = this.place && stepsSinceMove(this.place) > 0;
    this.stepsByLine = false;
    this.seek(by < 0 && isPastMove ? this.count : this.count + by);
  }

  // A place outside the moves that are shown gives way to the nearest move.
  goTo(place) {
    const count = Number(movesMadeAt(place) - this.shown.before), nearest = clamp(count, 0, this.shown.followed);
    this.seek(nearest, count === nearest ? place : undefined);
  }

  stepByLine(step, from) {
    if (!from || !this.showsCalls || this.hasDeparted) return;
    this.stepsByLine = true;
    this.goTo(step(from));
  }

  // A presenter's remote has only two keys, so they go on in the way that was last used.
  stepAsBefore(by) {
    if (this.stepsByLine && this.showsCalls && this.place && !this.hasDeparted) this.stepByLine(by > 0 ? stepInto : stepBack, this.place);
    else this.stepByMove(by);
  }

  goToCall(place) {
    this.goTo(place);
    this.lookAtCall(place.length);
  }

  lookAtCall(depth) { this.seek(this.count, this.place, depth); }

  setPlaying(playing) {
    this.root.classList.toggle("playing", playing);
    this.part("play span").textContent = playing ? "Pause" : "Play";
    for (const name of ["caption", "doing"]) this.part(name).ariaLive = playing ? "off" : "polite";
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.setPlaying(false);
  }

  play() {
    if (this.count === this.shown.moves.length) this.show(0);
    this.setPlaying(true);
    const tick = () => {
      const wait = Math.max(this.period, FRAME_MS);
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

  // The move that the fault is about, while the board before it is shown.
  get moveAtFault() {
    const { shown: run, count } = this;
    if (count === run.moves.length) return run.refused;
    return count === run.faultAt && run.faultIsOfMove ? moveOf(run, count) : undefined;
  }

  // Once the moves have left the recursion, the place stays where that happened.
  settlePlace(place, depth) {
    const run = this.shown, move = run.before + BigInt(this.count);
    const movesInView = this.moveAtFault ? move + 1n : move;
    this.hasDeparted = Boolean(run.root) && run.departure > 0n && movesInView >= run.departure;
    if (this.hasDeparted) place = run.departure <= run.root.moves ? placeOfMove(run.root, run.departure) : null;
    this.place = place === undefined && run.root ? placeOfMove(run.root, move) : place;
    this.depth = this.place && clamp(depth ?? Infinity, 1, this.place.length);
  }

  showWords(stacks, last) {
    const { shown: run, count } = this, move = run.before + BigInt(count), isAtEnd = count === run.moves.length;
    let caption = this.ending ? `Move ${move}` : `Move ${move} of ${run.last}`;
    if (last) caption += `: ${describeMove(run, stacks, ...last)}`;
    else if (move === 0n) caption += ": the start";
    this.part("seek").ariaValueText = caption;
    if (this.ending) this.say(isAtEnd ? this.ending : caption, "", "");
    else if (count === run.faultAt) this.say(this.moveAtFault ? `The board before move ${run.fault}` : caption, run.message, "bad");
    else if (run.fault) this.say(caption, isAtEnd ? `The game ends here, but it has an error at move ${run.fault}.` : "", "bad");
    else this.say(caption, isAtEnd ? run.message : "", run.isFinished ? "good" : "");
  }

  // Without a `place`, it is that of the last move. Without a `depth`, the innermost call is shown.
  show(count, place, depth) {
    const run = this.shown, previous = this.count;
    this.count = count = clamp(count, 0, run.moves.length);
    this.settlePlace(place, depth);
    const stacks = stacksAt(run, count), last = count > 0 && moveOf(run, count - 1), refused = this.moveAtFault;
    const flies = Math.abs(count - previous) === 1 && this.travel && this.period >= LEAST_FLIGHT_PERIOD_MS;
    const followed = this.hasDeparted ? null : this.place;
    const isAtMove = !followed || stepAt(followed)?.move;
    this.view.show({
      stacks,
      moved: last && isAtMove && !refused && stacks[last[1]].at(-1),
      arrow: refused && [...refused, "refused"],
      duration: flies && Math.min(0.85 * this.period, 900),
      call: this.showsCalls && followed && callOnBoard(run, followed[this.depth - 1]),
    });
    this.showWords(stacks, last);
    this.part("seek").value = count;
    this.panel?.show(this.place, this.depth, this.hasDeparted);
    this.bars?.show(followed?.slice(0, this.depth), count);
    this.address?.update();
  }
}
