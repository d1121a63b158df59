// The review tab's keys. Each presses a control that the mouse can press too.
document.addEventListener("keydown", (event) => {
  const tab = document.getElementById("review");
  if (!tab || !tab.offsetParent || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.matches("textarea, input:not([type=radio]):not([type=checkbox])");
  if (typing) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const key = event.key.toLowerCase();
  const buttons = { r: "review-reject", s: "review-skip", u: "review-undo" };
  const labels = [...tab.querySelectorAll("#review-label input")];
  const step = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 }[key];
  // An arrow would otherwise tick the next label, and so store it.
  if (step) labels.at((labels.indexOf(event.target) + step) % labels.length)?.focus();
  else if (key === "enter" && labels.includes(event.target)) event.target.click();
  else if (/^[1-9]$/.test(key)) labels[key - 1]?.click();
  else if (key === "e") tab.querySelector("#review-text textarea, #review-text input")?.focus();
  else if (key in buttons) document.getElementById(buttons[key]).click();
  else return;
  event.preventDefault();
});
