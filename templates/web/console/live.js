// Keeps a page up to date: the countdown, times in the reader's own zone, and new counts and reports.

const live = {
  every: 30_000,
  // As the server sent each part, which is not how it stands once a reader has opened a fold.
  served: new Map([...document.querySelectorAll("[data-live], #tabs")].map((part) => [part.id, part.outerHTML])),
  stage: document.querySelector("[data-stage]")?.dataset.stage,
  deadlines: new WeakMap(),
};

// The server says how long is left, as a phone's own clock may be wrong.
function tick() {
  for (const clock of document.querySelectorAll("[data-left]")) {
    if (!live.deadlines.has(clock)) live.deadlines.set(clock, Date.now() + clock.dataset.left * 1000);
    const left = Math.round((live.deadlines.get(clock) - Date.now()) / 1000);
    const parts = { h: Math.floor(left / 3600), m: Math.floor((left % 3600) / 60), s: left % 60 };
    const words = clock.dataset.words.split("|")[parts.h ? 0 : 1];
    clock.textContent = left > 0 ? words.replace(/\{(\w)\}/g, (_, unit) => parts[unit]) : clock.dataset.over;
    clock.classList.toggle("over", left <= 0);
  }
}

function showOwnZone(within) {
  const date = { weekday: "short", day: "numeric", month: "short", year: "numeric" };
  const format = new Intl.DateTimeFormat("en-GB", { ...date, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  for (const time of within.querySelectorAll("time[data-local]")) {
    const at = Object.fromEntries(format.formatToParts(new Date(time.dateTime)).map((part) => [part.type, part.value]));
    time.title = time.textContent;
    time.textContent = `${at.weekday} ${at.day} ${at.month.slice(0, 3)} ${at.year}, ${at.hour}:${at.minute} your time`;
  }
}

function isChanged(field) {
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  return ["radio", "checkbox"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// A form that was refused comes back filled in, so it looks unchanged.
function isInUse(part) {
  const fields = [...part.querySelectorAll("textarea, select, input:not([type=hidden])")].filter((each) => !each.readOnly);
  return fields.some((each) => isChanged(each) || each === document.activeElement) || part.querySelector(".notice.failed");
}

function replacePart(part, fresh) {
  const folds = (within) => new Map([...within.querySelectorAll("summary")].map((each) => [each.textContent, each]));
  showOwnZone(fresh);
  const [before, focused] = [folds(part), document.activeElement];
  part.replaceWith(fresh);
  for (const [words, summary] of folds(fresh)) {
    if (before.has(words)) summary.parentElement.open = before.get(words).parentElement.open;
    if (before.get(words) === focused) summary.focus({ preventScroll: true });
  }
}

function showParts(page) {
  for (const part of document.querySelectorAll("[data-live]:not([data-live] *), #tabs")) {
    const fresh = page.getElementById(part.id);
    if (!fresh || fresh.outerHTML === live.served.get(part.id) || isInUse(part)) continue;
    live.served.set(part.id, fresh.outerHTML);
    replacePart(part, fresh);
  }
  // The server calls a letter new only once, so these are added and never taken away.
  for (const letter of page.querySelectorAll("#news > [id]")) {
    if (document.getElementById(letter.id)) continue;
    showOwnZone(letter);
    document.getElementById("news").append(letter);
  }
  tick();
}

async function fetchPage(headers) {
  const answer = await fetch(location.href, { headers }).catch(() => null);
  return answer?.ok ? new DOMParser().parseFromString(await answer.text(), "text/html") : null;
}

// A look changes nothing. A player's letter counts as read only once it has been fetched to be shown.
async function refresh() {
  if (document.hidden) return;
  let page = await fetchPage({ "Referee-Look": "1" });
  document.getElementById("out-of-touch").hidden = Boolean(page);
  if (!page) return;
  const hasMovedOn = page.querySelector("[data-stage]")?.dataset.stage !== live.stage;
  if (hasMovedOn && !isInUse(document)) return location.reload(); // its forms are no longer the right ones
  document.getElementById("moved-on").hidden = !hasMovedOn;
  if (page.querySelector("[data-unread]")) page = await fetchPage({});
  if (page) showParts(page);
}

showOwnZone(document);
tick();
setInterval(tick, 1000);
if (document.querySelector("main [data-live]")) {
  setInterval(refresh, live.every);
  document.addEventListener("visibilitychange", refresh);
}
