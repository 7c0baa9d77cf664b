"use strict";
// One fault is told at a time. Without scripts, all are.
for (const list of document.querySelectorAll(".faults")) {
  const story = list.closest(".story"), faults = [...story.querySelectorAll("article")], buttons = [...list.querySelectorAll("button")];
  const tell = chosen => faults.forEach((fault, index) => {
    fault.hidden = index !== chosen;
    buttons[index].ariaCurrent = index === chosen ? "true" : null;
  });
  buttons.forEach((button, index) => {
    button.onclick = () => {
      tell(index);
      story.querySelector("h2").textContent = index ? `Thing ${index + 1} of ${faults.length} to fix` : "Fix this first";
      story.scrollIntoView();
    };
  });
  list.parentElement.hidden = false;
  tell(0);
}
