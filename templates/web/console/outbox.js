// The outbox: what is copied, what is marked as sent and what is in the log are one and the same text.

const STALE_AFTER = 5 * 60_000;

function setField(form, name, value) {
  const field = form.elements[name] ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name }));
  field.value = value;
}

function watch(letter) {
  const reference = letter.dataset.letter;
  const source = document.getElementById(`text-${reference}`);
  const edit = letter.querySelector("form[action$='/edit'] textarea");
  const marks = letter.querySelectorAll("form[action$='/sent']");
  const footer = [...source.defaultValue].slice(-letter.dataset.footerLength).join("");
  const isUnsaved = () => edit && edit.value !== edit.defaultValue;
  const named = (edit?.form ?? marks[0]).elements.named?.value; // a draft keeps the deadline that it was begun with

  function keepEdit() {
    source.value = edit.value.trim() + footer;
    for (const form of marks) setField(form, "text", isUnsaved() ? edit.value : "");
  }
  edit?.addEventListener("input", keepEdit);
  if (isUnsaved()) keepEdit();

  // A report's deadline moves on while it waits, and the players have the one that was copied.
  function keepCopiedDeadline() {
    const copied = localStorage.getItem(`named/${reference}`);
    if (named && copied) for (const form of marks) setField(form, "named", copied);
  }
  keepCopiedDeadline();

  letter.querySelector(`[data-copy="${source.id}"]`).addEventListener("click", () => {
    if (named) localStorage.setItem(`named/${reference}`, named);
    keepCopiedDeadline();
    // Where referee marks a post as sent by itself, this may be the last tap.
    if (isUnsaved()) fetch(edit.form.action, { method: "POST", body: new FormData(edit.form), redirect: "manual" });
  });
  return { isUnsaved, named };
}

const waiting = [...document.querySelectorAll("[data-letter]")].map(watch);

const shownAt = Date.now();
function reloadIfStale() {
  const isBusy = document.hidden || waiting.some((letter) => letter.isUnsaved()) || document.activeElement.matches("input, textarea");
  if (!isBusy && Date.now() - shownAt > STALE_AFTER) location.reload();
}
if (waiting.some((letter) => letter.named)) {
  setInterval(reloadIfStale, 30_000);
  document.addEventListener("visibilitychange", reloadIfStale);
}
