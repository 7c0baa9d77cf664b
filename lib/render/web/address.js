// The page's address follows the player, as in #run=2&move=5&step=3. A bare #5 is move 5 of the first run.
const ADDRESS_MS = 200;

class Address {
  constructor(player) {
    this.player = player;
    addEventListener("popstate", () => this.follow());
    addEventListener("pagehide", () => this.write());
  }

  // Browsers refuse to rewrite the address at every frame.
  update() { this.timer ??= setTimeout(() => this.write(), ADDRESS_MS); }

  write() {
    const { run, shown, count, place, depth, hand, hasDeparted } = this.player;
    const steps = place && !hasDeparted ? stepsSinceMove(place) : 0;
    let text = `#run=${run + 1}&move=${shown.before + BigInt(count)}`;
    if (steps > 0) text += `&step=${steps}`;
    if (depth < place?.length) text += `&call=${depth}`;
    if (hand) text += "&hand";
    this.timer = clearTimeout(this.timer);
    if (location.hash || text !== `#run=1&move=${shown.before}`) history.replaceState(null, "", text);
  }

  push() {
    this.write();
    history.pushState(null, "", location.href);
  }

  follow() {
    const { player } = this, fields = new URLSearchParams(location.hash.slice(1).replace(/(^|&)(\d+)$/, "$1move=$2"));
    const digits = name => /^\d+$/.exec(fields.get(name))?.[0];
    const index = clamp((digits("run") ?? 1) - 1, 0, player.runs.length - 1), run = player.runs[index];
    player.choose(index, Number(BigInt(digits("move") ?? 0) - run.before));
    if (run.root && !player.hasDeparted) {
      player.stepsByLine = digits("step") > 0;
      player.seek(player.count, placeAfterMove(run.root, run.before + BigInt(player.count), Number(digits("step") ?? 0)), digits("call") && Number(digits("call")));
    }
    if (fields.has("hand")) player.takeOver();
  }
}
