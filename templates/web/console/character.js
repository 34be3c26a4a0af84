// A character's form: its points and numbers follow the fields, and each list has an empty row at its end.
// The server works the numbers out, by the rules that will judge the sheet.

const PAUSE = 200; // milliseconds after the last key

function keepAnEmptyRow(field) {
  const row = field.closest(".entry-row");
  if (!row || !field.value || row.nextElementSibling?.matches(".entry-row")) return;
  const next = row.cloneNode(true);
  for (const each of next.querySelectorAll("input, select")) each.value = "";
  row.after(next);
}

async function showPreview(form, signal) {
  const body = new URLSearchParams(new FormData(form));
  const answer = await fetch(form.dataset.preview, { method: "POST", body, signal });
  const fresh = new DOMParser().parseFromString(answer.ok ? await answer.text() : "", "text/html");
  if (!fresh.getElementById("preview")) return;
  for (const id of ["preview", "budgets"]) document.getElementById(id).replaceChildren(...fresh.getElementById(id).childNodes);
  form.classList.remove("stale");
}

for (const form of document.querySelectorAll("form[data-preview]")) {
  let timer, request;
  form.addEventListener("input", ({ target }) => {
    keepAnEmptyRow(target);
    form.classList.add("stale"); // and so it stays, if no answer comes
    clearTimeout(timer);
    request?.abort();
    request = new AbortController();
    timer = setTimeout(() => showPreview(form, request.signal).catch(() => {}), PAUSE);
  });
  // A phone's Enter key is for going on to the next field, and must not send half a sheet.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
}
