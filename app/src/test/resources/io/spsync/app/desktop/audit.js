// The checks that Audit runs in a page. Each returns a sentence for every fault.
const select = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
const shown = (element) => element.cloneNode().outerHTML.slice(0, 120);
const controls = () => select(":is(a[href], button, input, select, textarea, summary, [tabindex='0']):enabled, a[href], summary, [tabindex='0']");

// By markup, since a live part of the page may be drawn anew meanwhile.
const marked = new Map();
const opened = [];

window.audit = {
  /** Opens what is folded away, but only the first of many alike, and returns the number of controls. */
  unfold() {
    for (const details of document.querySelectorAll("details:not([open])")) {
      if (!details.closest("li + li, section + section.site")) opened.push(details);
    }
    opened.forEach((details) => (details.open = true));
    // No outline is drawn while the focus is on its way back from the browser's own controls, so any sighting counts.
    const look = ({ target }) => marked.set(shown(target), marked.get(shown(target)) || getComputedStyle(target).outlineStyle !== "none");
    ["focusin", "keyup", "keydown"].forEach((type) => document.addEventListener(type, look));
    document.activeElement.blur();
    document.querySelector(".skip").focus();
    return controls().length;
  },

  fold() {
    opened.forEach((details) => (details.open = false));
    document.activeElement.blur();
    scrollTo(0, 0);
  },

  keyboard: () =>
    controls()
      .filter((control) => !control.matches(".skip, [type=radio]:not(:checked)") && !marked.get(shown(control)))
      .map((control) => `Tab does not ${marked.has(shown(control)) ? "mark" : "reach"} ${shown(control)}`),

  async layoutAndAxe() {
    const faults = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways."] : [];
    for (const card of select(".card")) {
      if (card.scrollWidth > card.clientWidth + 1) faults.push(`Something overflows ${shown(card)}: ${card.innerText.slice(0, 40)}`);
    }
    const { violations, passes } = await axe.run({ preload: false, resultTypes: ["violations"] });
    if (passes.length === 0) faults.push("axe-core checked nothing.");
    return faults.concat(violations.map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`));
  },
};
