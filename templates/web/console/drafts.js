// Keeps what is typed in a box, in this tab, until the server says that it has taken the form.

const drafts = {
  prefix: `draft/${document.body.dataset.reader}/`,
  all() {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(this.prefix));
    return new Map(keys.map((key) => [key, JSON.parse(sessionStorage.getItem(key))]));
  },
  keyOf(box) {
    return `${this.prefix}${box.form.getAttribute("action")}/${box.name}/${box.labels[0]?.firstElementChild.textContent}`;
  },
  keep(box) {
    sessionStorage.removeItem(this.keyOf(box));
    if (box.value === box.defaultValue && !(box.value && "refused" in box.form.dataset)) return;
    const draft = {
      text: box.value,
      action: box.form.getAttribute("action"),
      page: box.form.elements.back.value.split("?")[0],
      extra: extraField(box)?.value,
      outlivesForm: !box.closest("[data-letter]"), // a letter leaves the outbox with its edit
    };
    try {
      sessionStorage.setItem(this.keyOf(box), JSON.stringify(draft));
    } catch {
      // It is too long to keep. The box still has it.
    }
  },
};

// A hidden field that goes with the text, such as the markup of a paste.
const extraField = (box) => box.form.elements[box.dataset.with];
const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

function announce(element) {
  const answer = document.querySelector("main > .notice:first-child");
  if (answer) answer.after(element);
  else document.querySelector("main").prepend(element);
}

function forgetTaken() {
  const taken = `${document.body.dataset.taken}/`;
  for (const [key, draft] of drafts.all()) if (taken.startsWith(`${draft.action}/`)) sessionStorage.removeItem(key);
}

function restore(box, draft) {
  box.value = draft.text;
  if (extraField(box)) extraField(box).value = draft.extra;
  for (let fold = box.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const note = fromTemplate("unsent");
  note.querySelector("button").addEventListener("click", () => box.focus());
  if (!document.querySelector("main > .unsent")) announce(note);
}

function showLeftOver(key, draft) {
  const shown = [...document.querySelectorAll(".left-over")].find((each) => each.querySelector("textarea").value === draft.text);
  const card = shown ?? fromTemplate("left-over");
  card.querySelector("textarea").value = draft.text;
  card.querySelector("button").hidden = false;
  card.querySelector("button").addEventListener("click", () => {
    sessionStorage.removeItem(key);
    card.remove();
  });
  if (!shown) announce(card);
}

forgetTaken();
document.querySelector("form[action='/sign-out']")?.addEventListener("submit", () => sessionStorage.clear());
const unplaced = drafts.all();
for (const box of document.querySelectorAll("form[method=post] textarea[name]:not([readonly])")) {
  const draft = unplaced.get(drafts.keyOf(box));
  unplaced.delete(drafts.keyOf(box));
  if (draft && draft.text !== box.value && !("refused" in box.form.dataset)) restore(box, draft);
  drafts.keep(box);
  box.form.addEventListener("input", () => drafts.keep(box)); // after the box's own listeners have set its extra field
}
for (const [key, draft] of unplaced) {
  if (draft.page === document.body.dataset.page && draft.outlivesForm && draft.text) showLeftOver(key, draft);
}
