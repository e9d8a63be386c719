// On a touch screen the theme takes wide listings out of the tab order, though a keyboard may be attached.

if (!matchMedia("(hover)").matches) {
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      if (target.matches("pre > code:not([tabindex])")) target.tabIndex = 0;
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["tabindex"] });
}
