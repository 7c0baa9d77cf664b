// The rule, and a board that fills its box. A position is a list of pegs, each a list of places in `run.disks`.
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const LEAST_TYPE = 11;

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}

// Null for a legal move, and otherwise huger-check's code for it and the rule in words.
function ruleOf(run, stacks, from, to) {
  const disk = run.disks[stacks[from].at(-1)], under = run.disks[stacks[to].at(-1)];
  if (from === to) return ["same-peg", "A disk must go to another peg."];
  if (!run.allowed[from].includes(to)) return ["forbidden-move", `No disk may go straight from peg ${run.pegs[from]} to peg ${run.pegs[to]}.`];
  if (!disk) return ["empty-peg", `Peg ${run.pegs[from]} is empty, so no disk can leave it.`];
  return disk.girth > under?.girth ? ["larger-on-smaller", `Disk ${disk.name} cannot go on the smaller disk ${under.name}.`] : null;
}

class BoardView {
  constructor(stage, labels) {
    Object.assign(this, { stage, labels, svg: stage.appendChild(shape("svg", { class: "board", role: "img" })) });
    new ResizeObserver(() => this.scene && (this.lay(this.run), this.show({ ...this.scene, duration: 0 }))).observe(stage);
  }

  x(peg) { return this.left + (peg + 0.5) * this.pitch; }
  y(level) { return this.ground - level * this.rise; }
  pegAt(clientX) { return clamp(Math.floor((clientX - this.svg.getBoundingClientRect().x - this.left) / this.pitch), 0, this.run.pegs.length - 1); }

  outline(disk, attributes) {
    const girths = this.run.disks[0].girth, most = 0.94 * this.pitch, least = most / Math.min(girths + 0.5, 3.5);
    const width = least + (most - least) * (disk.girth - 1) / Math.max(girths - 1, 1), height = 0.92 * this.rise;
    // Square ends for black and round ones for garnet tell them apart even where colours fail.
    return shape("rect", { x: -width / 2, y: 0, width, height, rx: Math.min(height, width) / (disk.square ? 8 : 2), ...attributes });
  }

  lay(run) {
    const width = Math.max(this.stage.clientWidth, 1), height = Math.max(this.stage.clientHeight, 1), pegs = run.pegs.length;
    const isVariant = run.allowed.some(targets => targets.length < pegs - 1), widest = names => Math.max(...names.map(name => name.length));
    const type = Math.min(clamp(height / 16, 14, 40), 1.5 * width / pegs / widest(run.pegs)), foot = type * (isVariant ? 3.4 : 2);
    this.run = run;
    this.sky = run.disks.length + 1.7;
    this.rise = Math.max(Math.min((height - foot) / (this.sky + 0.3), width / pegs / 3.6), 1);
    this.pitch = Math.min(width / pegs, 22 * this.rise + 60);
    this.left = (width - pegs * this.pitch) / 2;
    this.ground = (height - foot + this.sky * this.rise) / 2;
    const thickness = clamp(this.pitch / 36, 3, 16), tip = this.y(run.disks.length + 0.55);
    const scenery = [shape("rect", { x: this.left, y: this.ground, width: pegs * this.pitch, height: type / 2.5, rx: type / 5 })];
    run.pegs.forEach((name, peg) => {
      scenery.push(shape("rect", { x: this.x(peg) - thickness / 2, y: tip, width: thickness, height: this.ground - tip + 2, rx: thickness / 2 }));
      if (type >= LEAST_TYPE) scenery.push(shape("text", { x: this.x(peg), y: this.ground + 1.2 * type, "font-size": type }, name));
      for (const to of isVariant ? run.allowed[peg] : []) {
        const isNext = Math.abs(to - peg) === 1, margin = Math.sign(to - peg) * this.pitch * (isNext ? 0.3 : 0.05);
        scenery.push(this.arrow(this.x(peg) + margin, this.x(to) - margin, this.ground + type * (isNext ? 1.2 : 2), isNext ? 0 : 2.2 * type, type / 2.5, "allowed"));
      }
    });
    this.ghosts = run.goal.map((stack, peg) => stack.map((disk, index) =>
      this.outline(run.disks[disk], { class: "goal", stroke: run.disks[disk].fill, transform: `translate(${this.x(peg)} ${this.y(index + 1)})` })));
    const label = Math.min(0.72 * this.rise, this.pitch / 2.6 / widest(run.disks.map(disk => disk.name)));
    this.disks = run.disks.map(disk => shape("g", { class: disk.ink === "#ffffff" ? "disk dark" : "disk" }, this.outline(disk, { fill: disk.fill }),
      this.labels && label >= LEAST_TYPE ? shape("text", { y: 0.47 * this.rise, "font-size": label, fill: disk.ink }, disk.name) : ""));
    this.marks = shape("g", {});
    this.svg.style.setProperty("--ring", clamp(this.rise / 9, 1.5, 7));
    this.svg.replaceChildren(shape("g", { class: "scenery" }, ...scenery), ...this.ghosts.flat(), ...this.disks, this.marks);
  }

  arrow(from, to, y, bend, head, tone) {
    const middle = (from + to) / 2, angle = Math.atan2(bend, middle - to);
    const barb = turn => `M${to} ${y}l${head * Math.cos(angle + turn)} ${head * Math.sin(angle + turn)}`;
    return shape("path", { class: `arrow ${tone}`, d: `M${from} ${y}Q${middle} ${y + bend} ${to} ${y}${barb(0.5)}${barb(-0.5)}` });
  }

  // A scene has `stacks`, and may have the disk that `moved` and its flight's `duration`, the peg whose top
  // disk is `held`, and an `arrow`: [from, to, tone].
  show(scene) {
    const { stacks, moved, held, arrow, duration } = this.scene = scene, run = this.run;
    const at = (peg, level) => `translate(${this.x(peg)}px, ${this.y(level)}px)`;
    stacks.forEach((stack, peg) => stack.forEach((disk, index) => {
      const element = this.disks[disk], from = element.place;
      const to = element.place = [peg, peg === held && index === stack.length - 1 ? this.sky : index + 1];
      element.getAnimations().forEach(animation => animation.cancel());
      element.style.transform = at(...to);
      element.classList.toggle("moved", disk === moved);
      if (duration && from && from[0] !== peg && !stillness.matches) {
        const path = [at(...from), at(from[0], this.sky), at(peg, this.sky), at(...to)];
        element.animate(path.map(transform => ({ transform, easing: "ease-in-out" })), duration);
      }
    }));
    this.ghosts.forEach((ghosts, peg) => ghosts.forEach((ghost, index) => ghost.classList.toggle("met", stacks[peg][index] === run.goal[peg][index])));
    this.marks.replaceChildren();
    if (arrow && Math.max(arrow[0], arrow[1]) < stacks.length) {
      const spread = arrow[0] === arrow[1] ? this.pitch / 8 : 0, head = clamp(this.rise / 2.5, 9, 26);
      this.marks.append(this.arrow(this.x(arrow[0]) - spread, this.x(arrow[1]) + spread, this.y(this.sky - 0.9), -1.8 * this.rise, head, arrow[2]));
    }
    this.svg.setAttribute("aria-label", stacks.map((stack, peg) =>
      `Peg ${run.pegs[peg]}: ${stack.map(disk => run.disks[disk].name).join(", ") || "empty"}.`).join(" "));
  }

  drag(disk, { clientX, clientY }) {
    const box = this.svg.getBoundingClientRect();
    this.disks[disk].style.transform = `translate(${clientX - box.x}px, ${clientY - box.y - this.rise / 2}px)`;
  }
}
