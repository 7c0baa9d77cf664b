// The calls as bars along the time line. Each bar lies under the bar of the call that made it.
const LEAST_BAR_PIXELS = 3, ROW_EMS = 1.25, LABEL_EMS = 0.8, LETTER_WIDTH = 0.62;

class CallBars {
  constructor(player) {
    this.player = player;
    this.box = player.part("tree");
    this.svg = this.box.appendChild(shape("svg", {}));
    new ResizeObserver(() => {
      if (!this.run) return;
      this.lay(this.run);
      this.show(this.place, this.count);
    }).observe(this.box);
  }

  // In moves from the first that is shown, and no further than they keep to the recursion.
  spanOf({ call, start }) {
    return [start, start + call.moves].map(move => clamp(Number(move - this.run.before), 0, this.run.followed));
  }

  calleesOf(place) {
    const callees = place.at(-1).call.steps.flatMap((step, at) => step.callee ? [entered(withStep(place, at), 0)] : []);
    return callees.filter(callee => {
      const [from, to] = this.spanOf(callee.at(-1));
      return (to - from) * this.scale >= LEAST_BAR_PIXELS;
    });
  }

  // Bars that are too thin or too deep to read are left out, so the work does not grow with the game.
  gather(place, row, mostRows) {
    const [from, to] = this.spanOf(place.at(-1)), callees = this.calleesOf(place);
    // In a slice, many outer calls cover just the same moves. Only the innermost of those gets a bar.
    const alike = callees.find(callee => String(this.spanOf(callee.at(-1))) === String([from, to]));
    if (alike) return this.gather(alike, row, mostRows);
    const below = row + 1 < mostRows ? callees.flatMap(callee => this.gather(callee, row + 1, mostRows)) : [];
    return [{ place, row, from, to }, ...below];
  }

  rectangle({ from, to, row }, attributes) {
    const width = Math.max((to - from) * this.scale - 1, 2);
    return shape("rect", { x: from * this.scale, y: row * this.rowHeight, width, height: this.rowHeight - 1, ...attributes });
  }

  button(bar) {
    const { call } = bar.place.at(-1);
    const rectangle = this.rectangle(bar, { class: call.name === "MoveStackOfPairs" ? "call helper" : "call" });
    rectangle.append(shape("title", {}, call.text));
    rectangle.onclick = () => this.player.goToCall(bar.place);
    return rectangle;
  }

  // The longest of its names that fits, if any does.
  nameOf({ place, from, to }, type) {
    const { call } = place.at(-1), fits = text => (LETTER_WIDTH * text.length + 0.3) * type < (to - from) * this.scale;
    return [call.text, `n = ${call.values[0]}`, `${call.values[0]}`].find(fits);
  }

  label(bar, type) {
    const text = this.nameOf(bar, type), x = (bar.from + bar.to) / 2 * this.scale;
    return text ? shape("text", { x, y: (bar.row + 0.5) * this.rowHeight, "font-size": type }, text) : [];
  }

  lay(run) {
    const em = parseFloat(getComputedStyle(this.box).fontSize), height = this.box.clientHeight;
    const mostRows = Math.max(Math.floor(height / (ROW_EMS * em)), 1);
    this.run = run;
    this.scale = this.box.clientWidth / Math.max(run.moves.length, 1);
    this.bars = run.root && run.followed > 0 ? this.gather(withStep(firstPlace(run.root), 0), 0, mostRows) : [];
    // Deep rows in which no bar has room for its size would be only a blur.
    const labelledRows = Math.max(...this.bars.filter(bar => this.nameOf(bar, LABEL_EMS * em)).map(bar => bar.row + 1), 1);
    this.bars = this.bars.filter(bar => bar.row < labelledRows);
    this.rows = Math.max(...this.bars.map(bar => bar.row + 1), 1);
    this.rowHeight = Math.max(height / Math.max(this.rows, 3), 2);
    this.current = shape("g", { class: "current" });
    this.svg.replaceChildren(...this.bars.map(bar => this.button(bar)), this.current, ...this.bars.flatMap(bar => this.label(bar, LABEL_EMS * em)));
  }

  // `place` may be null.
  show(place, count) {
    Object.assign(this, { place, count });
    const isUnderWay = bar => {
      const frame = place?.[bar.place.length - 1], own = bar.place.at(-1);
      return frame?.at >= 0 && frame.call === own.call && frame.start === own.start;
    };
    // The line goes through the last move's middle, and on to its end once later steps have been taken.
    const x = Math.max((count - (place && !stepAt(place)?.move ? 0 : 0.5)) * this.scale, 1);
    this.current.replaceChildren(...this.bars.filter(isUnderWay).map(bar => this.rectangle(bar, {})),
      shape("path", { d: `M${x} 0v${this.rows * this.rowHeight}` }));
  }
}
