// The page's own behaviour: its address, clicks inside drawn panes, typing, scrolling and the review keys.
window.explainer = (() => {
  const one = (selector) => document.querySelector(selector);
  const box = () => one("#question textarea");
  // Behind a proxy the page's own address may lack its last slash.
  const under = (path) => new URL(path, location.origin + location.pathname.replace(/\/?$/, "/")).href;
  const waiting = [];
  let send, user, conversation, start, busy, typing, loadedOptions;

  // Quick actions run one after another, each on what the last one left, so that none is lost or reordered.
  function inTurn(action) {
    waiting.push(action);
    if (!busy) next();
  }
  function next() {
    busy = false;
    while (!busy && waiting.length) busy = waiting.shift()() !== false;
    fillEditors();
  }
  const adjust = (action) => inTurn(() => send("submit", { action }));

  function type(words) {
    box().value = words;
    box().dispatchEvent(new Event("input", { bubbles: true }));
  }
  const draftKey = () => JSON.stringify(["question", user, conversation]);
  const view = (name) => (document.body.dataset.view = name);

  // The boxes of the current text. The server only says what they should hold, and never over someone's typing.
  const editors = () => [...document.querySelectorAll(".editor textarea")];
  let filled, origin, isTypedIn;
  const current = () => ({ texts: editors().map((own) => own.value), origin });
  function fillEditors() {
    const wanted = one("[data-current]")?.dataset.current;
    if (!wanted || isTypedIn || busy || wanted === filled?.wanted && editors().length === filled.boxes) return;
    filled = { wanted, boxes: editors().length };
    const shown = JSON.parse(wanted);
    origin = shown.origin;
    editors().forEach((own, at) => {
      own.value = shown.texts[at];
      own.dispatchEvent(Object.assign(new Event("input", { bubbles: true }), { isOurs: true }));
    });
  }

  function pick(row) {
    view("bench");
    filled = null;
    for (const part of ["#bench", "#current"]) one(part).scrollTo(0, 0);
    inTurn(() => ((api.row = row), send("select")));
  }

  function act(action, button) {
    if (action.do === "theme") localStorage.setItem("dark", document.body.classList.toggle("dark"));
    else if (action.do === "logout") sessionStorage.clear(), location.href = under("logout?all_session=false");
    else if (action.do === "view") view(document.body.dataset.view === action.view ? "chat" : action.view);
    else if (action.do === "fold") button.ariaExpanded = button.parentElement.classList.toggle("ex-open");
    else if (action.do === "menu") button.ariaExpanded = button.ariaExpanded !== "true";
    else if (action.do === "call") view("chat"), send("click", { action });
    else if (action.do === "current") {
      const whole = { ...action, ...current() };
      view("chat"), inTurn(() => (send("click", { action: whole }), false));
    } else if (action.do === "pick") pick(action.row);
    else adjust(action);
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-act]") ?? event.target.closest("tr")?.querySelector("[data-act*=pick]");
    for (const open of document.querySelectorAll(".ex-part[aria-expanded=true]")) open.ariaExpanded = open === button;
    if (button && button.ariaDisabled !== "true" && (button.contains(event.target) || !getSelection().toString()))
      act(JSON.parse(button.dataset.act), button);
    else if (event.target.closest("#restart, #stored input")) view("chat");
  });
  document.addEventListener("change", ({ target }) => {
    if (target.dataset.filter) adjust({ do: "filter", kind: target.dataset.filter, value: target.value });
  });

  // Typing takes effect after a pause, or at once on leaving the box, so that a question is about what is shown.
  function settle() {
    if (typing) clearTimeout(typing.timer), adjust(typing.action());
    typing = null;
  }
  document.addEventListener("focusout", () => (settle(), (isTypedIn = false)));
  document.addEventListener("input", ({ target, isOurs }) => {
    let action;
    if (isOurs) return;
    if (target === box()) sessionStorage.setItem(draftKey(), target.value);
    else if (target.closest(".editor")) (isTypedIn = true), (action = () => ({ do: "edit", ...current() }));
    else if (target.closest("#search")) action = () => ({ do: "filter", kind: "text", value: target.value });
    if (!action) return;
    clearTimeout(typing?.timer);
    typing = { action, timer: setTimeout(settle, 450) };
  });

  document.addEventListener("keydown", (event) => {
    const tab = one("#review");
    const isHere = event.target === document.body || event.target.closest("#review, [role=tab]");
    if (!tab?.checkVisibility({ visibilityProperty: true }) || !isHere || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("textarea, input:not([type=radio])")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const key = event.key.toLowerCase();
    const labels = () => [...tab.querySelectorAll("#review-label input")];
    const press = (find) => inTurn(() => (find()?.click(), Boolean(find())));
    const button = { a: "accept", r: "reject", s: "skip", u: "undo" }[key];
    const step = event.target.matches("[role=tab]") ? 0 : { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 }[key];
    // An arrow would otherwise tick the next label, and so store it.
    if (step) labels().at((labels().indexOf(event.target) + step) % labels().length)?.focus();
    else if (key === "enter" && labels().includes(event.target)) press(() => event.target);
    else if (/^[1-9]$/.test(key)) press(() => labels()[key - 1]);
    else if (key === "e") tab.querySelector("#review-text textarea")?.focus();
    else if (button) press(() => one(`#review-${button}`));
    else return;
    event.preventDefault();
  });

  // The newest answer is shown from its question down. A menu shows what the server says is chosen.
  let shown;
  function afterDrawing() {
    fillEditors();
    // Gradio names a message by its HTML.
    for (const message of document.querySelectorAll("#chat [aria-label*='<']:has(.ex-answer, .ex-question, .ex-early)"))
      message.ariaLabel = message.innerText.replaceAll("<", "＜");
    for (const menu of document.querySelectorAll("select[data-filter]:not(:focus)"))
      menu.value = menu.querySelector("[selected]")?.value ?? "";
    const questions = document.querySelectorAll("#chat .ex-question");
    const now = `${conversation} ${innerWidth} ${questions.length} ${document.querySelectorAll("#chat .ex-answer").length}`;
    const list = one("#chat .bubble-wrap");
    if (now === shown || !list) return;
    shown = now;
    const top = questions[questions.length - 1]?.getBoundingClientRect().top ?? -Infinity;
    list.scrollTo(0, Math.max(0, list.scrollTop + top - list.getBoundingClientRect().top - 24));
  }

  // A tab left open must not go on showing what it showed to someone else, or under another server.
  async function checkVisitor() {
    const reply = await fetch(under("gradio_api/user"), { cache: "no-store" }).catch(() => null);
    if (!reply?.ok || user === undefined) return;
    start ??= reply.headers.get("X-Explainer-Start");
    if (((await reply.json()) ?? "") === user && reply.headers.get("X-Explainer-Start") === start) return;
    if (reply.headers.get("X-Explainer-Start") === start) sessionStorage.clear();
    document.body.hidden = true;
    location.reload();
  }

  // An update that comes out of turn may have covered a newer one, so the server is asked for those again.
  function count(askAgain, watch, props) {
    let latest = 0;
    let since = Infinity;
    watch("value", () => {
      const before = latest;
      latest = props.value;
      if (latest === before || latest === before + 1) return;
      if (since === Infinity) setTimeout(() => (askAgain("submit", { since }), (since = Infinity)), 200);
      since = Math.min(since, before + 1, latest + 1);
    });
  }

  const api = {
    count,
    connect(trigger, watch, props) {
      send = trigger;
      view("chat");
      if (localStorage.getItem("dark")) document.body.classList.toggle("dark", localStorage.getItem("dark") === "true");
      watch("value", () => {
        const message = props.value;
        if ("user" in message) (user = message.user), checkVisitor();
        loadedOptions = message.options ?? loadedOptions;
        if (message.pane === "review") document.activeElement.blur();
        const words = message.unsent ?? sessionStorage.getItem(draftKey());
        if (words && !box().value) type(words);
      });
      const changes = { childList: true, subtree: true, attributeFilter: ["selected", "data-current", "aria-label"] };
      new MutationObserver(() => requestAnimationFrame(afterDrawing)).observe(document.body, changes);
      addEventListener("resize", afterDrawing);
      setInterval(checkVisitor, 2000);
      addEventListener("focus", checkVisitor);
    },
    wanted: () => (conversation = new URLSearchParams(location.search).get("c") ?? ""),
    at(id) {
      const address = new URL(location);
      address.searchParams.set("c", (conversation = id));
      history.replaceState(null, "", address);
    },
    // A question waits for the clicks before it, and goes back into its box if the server cannot be reached.
    async take(words) {
      view("chat");
      type("");
      if (!(await fetch(under("gradio_api/user"), { cache: "no-store" }).catch(() => null))?.ok) {
        type(words + box().value);
        return "";
      }
      await new Promise((done) => inTurn(() => (done(), false)));
      return words;
    },
    forAnotherFile: (typed) => typed.map((own, at) => (own === loadedOptions?.[at] ? "" : own)),
    review() {
      view("bench");
      document.activeElement.blur();
    },
    done: () => void setTimeout(next, 30),
    save: (address) => Object.assign(document.createElement("a"), { href: under(address), download: "" }).click(),
  };
  return api;
})();
