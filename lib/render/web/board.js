// A board that fills its box.
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const LEAST_TYPE = 11;

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}

class BoardView {
  constructor(stage, labels) {
    Object.assign(this, { stage, labels, svg: stage.appendChild(shape("svg", { class: "board", role: "img" })) });
    new ResizeObserver(() => {
      if (!this.scene) return;
      this.lay(this.run);
      this.show({ ...this.scene, duration: 0 });
    }).observe(stage);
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

  // Sets the sizes and places that all else is drawn by.
  measure(run) {
    const width = Math.max(this.stage.clientWidth, 1), height = Math.max(this.stage.clientHeight, 1), pegs = run.pegs.length;
    const longestName = Math.max(...run.pegs.map(name => name.length));
    this.type = clamp(1.5 * width / pegs / longestName, LEAST_TYPE, clamp(height / 16, 14, 40));
    this.roleType = run.root ? Math.min(clamp(height / 20, 13, 32), width / pegs / 4.2) : 0;
    this.namesHeight = this.type * (hasForbiddenMoves(run) ? 3.4 : 2);
    const foot = this.namesHeight + 1.1 * this.roleType;
    this.sky = run.disks.length + 1.7;
    this.rise = Math.max(Math.min((height - foot) / (this.sky + 0.3), width / pegs / 3.6), 1);
    this.pitch = Math.min(width / pegs, Math.max(22 * this.rise + 60, longestName * this.type / 1.5));
    this.left = (width - pegs * this.pitch) / 2;
    this.ground = (height - foot + this.sky * this.rise) / 2;
  }

  pegScenery(peg) {
    const { run, type } = this, thickness = clamp(this.pitch / 36, 3, 16), tip = this.y(run.disks.length + 0.55);
    const letters = [...run.pegs[peg]], room = Math.max(Math.round(1.5 * this.pitch / type), 2);
    const name = letters.length > room ? letters.slice(0, room - 1).join("") + "…" : run.pegs[peg];
    const arrows = (hasForbiddenMoves(run) ? run.allowed[peg] : []).map(to => {
      const isNext = Math.abs(to - peg) === 1, margin = Math.sign(to - peg) * this.pitch * (isNext ? 0.3 : 0.05);
      return this.arrow(this.x(peg) + margin, this.x(to) - margin, this.ground + type * (isNext ? 1.2 : 2), isNext ? 0 : 2.2 * type, type / 2.5, "allowed");
    });
    return [
      shape("rect", { x: this.x(peg) - thickness / 2, y: tip, width: thickness, height: this.ground - tip + 2, rx: thickness / 2 }),
      shape("text", { x: this.x(peg), y: this.ground + 1.2 * type, "font-size": type }, name), ...arrows,
    ];
  }

  lay(run) {
    this.run = run;
    this.measure(run);
    const base = shape("rect", { x: this.left, y: this.ground, width: run.pegs.length * this.pitch, height: this.type / 2.5, rx: this.type / 5 });
    const scenery = shape("g", { class: "scenery" }, base, ...run.pegs.flatMap((_, peg) => this.pegScenery(peg)));
    this.ghosts = run.goal.map((stack, peg) => stack.map((disk, index) =>
      this.outline(run.disks[disk], { class: "goal", stroke: run.disks[disk].fill, transform: `translate(${this.x(peg)} ${this.y(index + 1)})` })));
    const label = Math.min(0.72 * this.rise, this.pitch / 2.6 / Math.max(...run.disks.map(disk => disk.name.length)));
    this.disks = run.disks.map(disk => shape("g", { class: disk.ink === "#ffffff" ? "disk dark" : "disk" }, this.outline(disk, { fill: disk.fill }),
      this.labels && label >= LEAST_TYPE ? shape("text", { y: 0.47 * this.rise, "font-size": label, fill: disk.ink }, disk.name) : ""));
    this.callMarks = shape("g", {});
    this.marks = shape("g", {});
    this.svg.style.setProperty("--ring", clamp(this.rise / 9, 1.5, 7));
    this.svg.replaceChildren(this.callMarks, scenery, ...this.ghosts.flat(), ...this.disks, this.marks);
  }

  // A band behind the disks that the call moves, and under each peg the name that the call has for it.
  showCall(stacks, call) {
    this.callMarks.replaceChildren(...(call ? stacks : []).flatMap((stack, peg) => {
      const y = this.ground + this.namesHeight + 0.4 * this.roleType;
      const role = shape("text", { class: "role", x: this.x(peg), y, "font-size": this.roleType }, call.roles[peg]);
      const count = stack.filter(call.isShaded).length, top = stack.findLastIndex(call.isShaded) + 1;
      const band = { x: this.x(peg) - 0.49 * this.pitch, y: this.y(top + 0.08), width: 0.98 * this.pitch, height: (count + 0.08) * this.rise };
      return count > 0 ? [shape("rect", { class: "shade", rx: this.rise / 5, ...band }), role] : [role];
    }));
    this.disks.forEach((element, disk) => element.classList.toggle("shaded", Boolean(call) && call.isShaded(disk)));
  }

  arrow(from, to, y, bend, head, tone) {
    const middle = (from + to) / 2, angle = Math.atan2(bend, middle - to);
    const barb = turn => `M${to} ${y}l${head * Math.cos(angle + turn)} ${head * Math.sin(angle + turn)}`;
    return shape("path", { class: `arrow ${tone}`, d: `M${from} ${y}Q${middle} ${y + bend} ${to} ${y}${barb(0.5)}${barb(-0.5)}` });
  }

  // A scene has `stacks`, and may have the disk that `moved` and its flight's `duration`, the peg whose top
  // disk is `held`, an `arrow`: [from, to, tone], and a `call` as callOnBoard gives it.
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
    this.showCall(stacks, scene.call);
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
