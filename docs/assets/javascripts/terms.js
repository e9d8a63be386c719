// Shows a glossary term's definition on hover, focus or a first tap. A second tap opens the glossary.

const MARGIN = 8;

const tip = Object.assign(document.createElement("div"), { id: "term-tip", hidden: true });
tip.setAttribute("role", "tooltip");
document.body.append(tip);
let shown = null;

function show(term) {
  hide();
  shown = term;
  term.setAttribute("aria-describedby", tip.id);
  Object.assign(tip, { textContent: term.dataset.definition, hidden: false });
  tip.style.left = "0";
  const box = term.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(box.left, rightmost))}px`;
  const fitsBelow = box.bottom + tip.offsetHeight < innerHeight;
  tip.style.top = `${scrollY + (fitsBelow ? box.bottom : box.top - tip.offsetHeight)}px`;
}

function hide() {
  shown?.removeAttribute("aria-describedby");
  shown = null;
  tip.hidden = true;
}

function leave(event) {
  if (event.pointerType === "mouse" && ![tip, shown].includes(event.relatedTarget)) hide();
}

for (const term of document.querySelectorAll("a.term")) {
  term.dataset.definition = term.title;
  term.removeAttribute("title");
  let firstTap = false;
  term.onpointerdown = (event) => (firstTap = event.pointerType !== "mouse" && shown !== term);
  term.onpointerenter = (event) => event.pointerType === "mouse" && show(term);
  term.onpointerleave = leave;
  term.onfocus = () => show(term);
  term.onblur = hide;
  term.onclick = (event) => {
    if (!firstTap) return;
    firstTap = false;
    event.preventDefault();
    show(term);
  };
}
tip.onpointerleave = leave;
addEventListener("keydown", (event) => event.key === "Escape" && hide());
addEventListener("pointerdown", (event) => event.target !== shown && hide());
