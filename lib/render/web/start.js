// Starts the page's players, and gives each key to the one that is in use.
const players = [...document.querySelectorAll(".player")].map(root => new Player(root));
let lastUsed = players.find(player => player.isAlone), focusIsByPointer = false;

function watchingKeys(player) {
  const { actions } = player;
  const everywhere = {
    " ": actions.play, arrowleft: actions.back, arrowright: actions.forward, home: actions.start, end: actions.end, f: actions.fault,
    "+": () => player.changeSpeed(1), "=": () => player.changeSpeed(1), "-": () => player.changeSpeed(-1),
    n: () => player.turnTo(player.run + 1), p: () => player.turnTo(player.run - 1),
  };
  if (!player.isAlone) return everywhere;
  return {
    ...everywhere, arrowdown: actions.into, arrowup: actions.previous, i: actions.into, o: actions.over, u: actions.out,
    pagedown: () => player.stepAsBefore(1), pageup: () => player.stepAsBefore(-1),
    r: actions.restart, c: actions.toggle, z: actions.full, t: actions.take, "?": actions.help,
  };
}

// A peg's key outranks the others.
function handKeys({ actions, shown, hand }) {
  const keys = {
    u: actions.undo, backspace: actions.undo, h: actions.hint, s: actions.save, r: actions.restart,
    t: actions.leave, escape: actions.leave, z: actions.full, "?": actions.help,
  };
  [...shown.keys].forEach((key, peg) => { keys[key] = () => hand.choose(peg); });
  return keys;
}

// What the keyboard has reached keeps the keys that it needs, and so does text that scrolls.
function keepsKey(target, key) {
  const overflows = target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight;
  const scrolls = target.matches("[tabindex]") && overflows && !focusIsByPointer;
  if (key === " ") return scrolls || (!focusIsByPointer && target.matches("button, select, summary"));
  return key.length > 1 && (scrolls || (!focusIsByPointer && target.matches("select")));
}

// In a report, Space, Home and End scroll the page until a player has been used.
function playerFor(key) {
  const isInView = player => player?.root.checkVisibility?.() ?? Boolean(player);
  if (isInView(lastUsed)) return lastUsed;
  return key.startsWith("arrow") ? players.find(isInView) : undefined;
}

for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, event => {
    focusIsByPointer ||= type === "pointerdown";
    lastUsed = players.find(player => player.root.contains(event.target)) ?? lastUsed;
  });
}

addEventListener("keydown", event => {
  const key = event.key.toLowerCase(), player = playerFor(key);
  if (key === "tab") focusIsByPointer = false;
  if (!player || event.ctrlKey || event.metaKey || event.altKey || keepsKey(event.target, key)) return;
  if (player.part("keys").open) {
    if (key === "?") player.part("keys").close();
    return;
  }
  const action = (player.hand ? handKeys(player) : watchingKeys(player))[key];
  if (action) {
    event.preventDefault();
    action();
  }
});

if (lastUsed) {
  lastUsed.address = new Address(lastUsed);
  lastUsed.address.follow();
}
