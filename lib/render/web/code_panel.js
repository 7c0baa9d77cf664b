// The panel beside the board: one call's pseudocode and arguments, and the stack of calls under way.
const MOST_CALLS_IN_VIEW = 7;

function listItem(content, isCurrent) {
  const item = document.createElement("li");
  item.append(content);
  item.ariaCurrent = isCurrent ? "true" : null;
  return item;
}

// What the board shows of a call: the names of its arguments by their pegs, and the disks that it moves.
function callOnBoard(run, { call, parked }) {
  const { parameters, disksPerSize } = call.procedure, [n, ...pegs] = call.values;
  const roles = run.pegs.map((_, peg) => {
    const index = pegs.findIndex(value => [value].flat().includes(peg));
    return index < 0 ? "" : parameters[index + 1].replace("spares", "spare");
  });
  const end = run.disks.length - parked;
  return { roles, isShaded: disk => disk >= end - n * disksPerSize && disk < end };
}

function describeStep(run, step) {
  if (!step) return "The first call has not begun yet.";
  if (step.move) return `It moves the top disk from peg ${run.pegs[step.move[0]]} to peg ${run.pegs[step.move[1]]}.`;
  return step.callee ? `It calls ${step.callee.text}.` : step.says;
}

class CodePanel {
  constructor(player) {
    this.player = player;
    this.part = name => player.part(name);
  }

  // The code is as large as the panel allows, and keeps its size throughout the run.
  lay(run) {
    const names = run.root?.name === "SolveHuger" ? ["SolveHuger", "MoveStackOfPairs"] : [run.root?.name ?? "SolveTower"];
    const procedures = names.map(name => procedureNamed(run, name).lines), style = this.part("code").style;
    this.run = run;
    style.setProperty("--columns", Math.max(...procedures.flat().map(line => line.length)));
    style.setProperty("--lines", Math.max(...procedures.map(lines => lines.length)));
    style.setProperty("--calls", Math.min(run.root?.depth ?? 1, MOST_CALLS_IN_VIEW));
    this.part("code").classList.toggle("empty", !run.root);
  }

  showCall(place) {
    const { call } = place.at(-1), { parameters, lines } = call.procedure, values = argumentTexts(this.run, call.values);
    this.part("signature").textContent = `${call.name}(${parameters.join(", ")})`;
    this.part("arguments").textContent = parameters.map((name, index) => `${name}\u00a0=\u00a0${values[index]}`).join(", ");
    this.part("statements").replaceChildren(...lines.map((line, index) => listItem(line, index === stepAt(place)?.line)));
  }

  showStack(place, depth) {
    const list = this.part("calls"), hadFocus = list.contains(document.activeElement) && document.activeElement !== list;
    list.replaceChildren(...place.map((frame, index) => {
      const button = Object.assign(document.createElement("button"), { textContent: frame.call.text });
      button.onclick = () => this.player.lookAtCall(index + 1);
      return listItem(button, index + 1 === depth);
    }));
    const current = list.children[depth - 1];
    list.scrollTop = Math.max(Math.min(list.scrollTop, current.offsetTop), current.offsetTop + current.offsetHeight - list.clientHeight);
    if (hadFocus) current.firstChild.focus();
  }

  // It shows the call at `depth` in the place, counting from 1. `departed` says that the moves have gone another way.
  show(place, depth, departed) {
    const { run } = this;
    this.part("stack").classList.toggle("bad", departed);
    for (const button of this.part("steps").children) button.disabled = !place || departed;
    if (!place) {
      this.part("stack").textContent = "";
      this.part("doing").textContent = run.whyNoCalls ?? "The recursion has ended, but the moves go on.";
      for (const name of ["signature", "arguments", "statements", "calls"]) this.part(name).replaceChildren();
      return;
    }
    const shown = place.slice(0, depth);
    this.showCall(shown);
    this.showStack(place, depth);
    this.part("stack").textContent = departed ? `Move ${run.departure} left the recursion in` : "Calls under way";
    if (depth < place.length) {
      this.part("doing").textContent = `It is waiting for ${stepAt(shown).callee.text} to return.`;
    } else {
      this.part("doing").textContent = departed ? "The recursion would make this move here." : describeStep(run, stepAt(shown));
    }
  }
}
