// The server draws every page. This keeps them live, and shows when one is waiting.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

/** The reply, or null after telling that the app has stopped. */
async function ask(address, options) {
  const reply = await fetch(address, options).catch(() => null);
  const stopped = reply === null || reply.status === 403;
  byId("offline").hidden = !stopped;
  return stopped ? null : reply;
}

/** A part of a page, as elements. A failure comes as a whole page, of which the message is taken. */
async function fragment(address, options) {
  const reply = await ask(address, options);
  if (!reply) return null;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  return [...(page.querySelector("main") ?? page.body).children];
}

/** Replaces a part with what the server now sends for it, which may again be a part that is still loading. */
async function load(part, address = part.dataset.load) {
  const fresh = await fragment(address);
  if (!fresh || !part.isConnected) return;
  const parent = part.parentElement;
  const same = fresh[0]?.dataset.load && fresh[0].outerHTML === part.dataset.sent;
  if (same) return load(part);
  const sent = fresh[0]?.outerHTML;
  part.replaceWith(...fresh);
  if (fresh[0]?.dataset.load) fresh[0].dataset.sent = sent;
  all("[data-group]", parent).forEach(showAllTicked);
  fresh.flatMap((each) => [each, ...all("[data-load]", each)]).filter((each) => each.dataset.load).forEach((each) => load(each));
}

// A step's form is sent at each change, so that Back, a reload and a second tab find every choice.
const step = document.querySelector("form[data-keep]");
let keeping = Promise.resolve();
let sending = 0;
let typing = null;

function keep(changed) {
  clearTimeout(typing);
  typing = null;
  sending++;
  step.dataset.sending = "";
  keeping = keeping.then(async () => {
    const body = new URLSearchParams(new FormData(step));
    body.set("unfinished", "1");
    const reply = await ask(step.action, { method: "POST", body, keepalive: body.toString().length < 60000 });
    const version = reply?.ok ? await reply.text() : "";
    if (version) step.elements.seen.value = version;
    else if (reply) location.reload();
    all("[data-after]").filter((part) => part.dataset.after === changed?.name).forEach((part) => load(part, part.dataset.source));
    if (--sending === 0 && typing === null) delete step.dataset.sending;
  });
}

// Compared with what the server last sent, so that a part stays as the user left it until it has news.
const drawn = new Map(all("[data-live]").map((part) => [part, part.innerHTML]));
let leaving = false;

async function poll(address) {
  const reply = document.hidden ? null : await ask(address);
  if (reply && !leaving) {
    if (reply.redirected || !reply.ok) return location.replace(reply.url);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    // A whole page with other live parts than this one, as when the first replication is saved.
    const parts = (within) => all("[data-live]", within).map((part) => part.id).join();
    if (page.querySelector("main") && parts(page) !== parts(document)) return location.reload();
    const focused = document.activeElement?.id;
    for (const [part, before] of drawn) {
      const fresh = page.getElementById(part.id);
      if (fresh && fresh.innerHTML !== before) {
        drawn.set(part, fresh.innerHTML);
        part.replaceChildren(...fresh.childNodes);
        all("[data-load]", part).forEach((each) => load(each));
      }
    }
    if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
  }
  pollSoon(address);
}

function pollSoon(address) {
  setTimeout(poll, document.querySelector(".pill.busy, #prompt") ? 500 : 3000, address);
}

function showAllTicked(group) {
  const lists = all("[name=list]", group);
  const ticked = lists.filter((list) => list.checked).length;
  for (const box of all("[data-all]", group)) {
    box.checked = ticked === lists.length;
    box.indeterminate = ticked > 0 && ticked < lists.length;
  }
}

/** The button, or its like if its part of the page has been drawn anew. */
const again = (button) => (button.isConnected ? button : all("button").find((each) => each.name === button.name && each.value === button.value));

document.addEventListener("submit", (event) => {
  const button = event.submitter;
  clearTimeout(typing);
  if (leaving) return event.preventDefault();
  if (sending > 0) {
    // The form must carry the version that the change in flight will bring.
    event.preventDefault();
    keeping.then(() => setTimeout(() => event.target.requestSubmit(again(button))));
  } else if (button?.name !== "download") {
    leaving = true;
    button?.setAttribute("aria-busy", "true");
    if (button?.hasAttribute("aria-pressed")) sessionStorage.setItem("focus", button.id);
  }
});

// A page that the browser has kept may show choices that have changed since.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

window.addEventListener("pagehide", () => typing !== null && !leaving && keep());

// Enter would press the form's first button, which is seldom the one that is meant.
document.addEventListener("keydown", (event) => {
  const input = event.target;
  if (event.key === "Enter" && input.matches(".step input")) {
    event.preventDefault();
    const beside = (input.value || input.matches("[data-search]")) && input.closest(".joined")?.querySelector("button:not([type])");
    (beside || input.form.querySelector("footer button.primary"))?.click();
  }
});

document.addEventListener("change", ({ target }) => {
  const group = target.closest("[data-group]");
  if (target.matches("[data-submit]")) target.form.requestSubmit();
  if (target.matches("[data-all]")) all("[name=list]", group).forEach((list) => (list.checked = target.checked));
  if (group) showAllTicked(group);
  if (target.matches("[name=list], [data-all]")) all(".step > .note.bad").forEach((stale) => stale.remove());
  if (step && (typing !== null || !isText(target))) keep(target);
});

const isText = (input) => input.matches("textarea, [type=text], [type=password]");

document.addEventListener("input", ({ target }) => {
  all("[data-until-edited]").forEach((outdated) => outdated.remove());
  if (!target.matches("[data-search], [name=prefix]")) all("[data-until-renamed]").forEach((outdated) => outdated.remove());
  if (step && isText(target)) {
    clearTimeout(typing);
    step.dataset.sending = "";
    typing = setTimeout(keep, 300, target);
  }
});

document.addEventListener("click", async ({ target: button }) => {
  const { reveal, copy, post, into } = button.dataset;
  if (reveal) {
    const hidden = byId(reveal).type === "password";
    byId(reveal).type = hidden ? "text" : "password";
    button.setAttribute("aria-pressed", String(hidden));
  } else if (copy) {
    await navigator.clipboard.writeText(byId(copy).textContent);
    button.textContent = "Copied";
  } else if (post && button.form.reportValidity()) {
    button.setAttribute("aria-busy", "true");
    all(".step > .note.bad").forEach((stale) => stale.remove());
    byId(into).replaceChildren();
    const body = new URLSearchParams(new FormData(button.form));
    byId(into).replaceChildren(...((await fragment(post, { method: "POST", body })) ?? []));
    button.removeAttribute("aria-busy");
    byId(into).scrollIntoView({ block: "center" });
  }
});

all("[data-group]").forEach(showAllTicked);
all("[data-load]").forEach((part) => load(part));
byId(sessionStorage.getItem("focus"))?.focus();
sessionStorage.removeItem("focus");
if (document.body.dataset.poll) pollSoon(document.body.dataset.poll);
