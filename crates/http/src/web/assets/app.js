// Conveniences only: every page works without this file.

const REFRESH_MS = 2000;

// A grant's form shows what the grant would reveal while it is being filled in.
for (const form of document.querySelectorAll("form[data-preview]")) {
  const preview = form.querySelector("[data-preview-here]");
  const button = form.querySelector("[data-preview-button]");
  let latest;
  button.hidden = true;
  const refresh = async () => {
    latest?.abort();
    latest = new AbortController();
    preview.ariaBusy = "true";
    try {
      const body = new URLSearchParams(new FormData(form));
      const reply = await fetch(form.dataset.preview, {
        method: "POST",
        body,
        redirect: "error",
        signal: latest.signal,
      });
      if (!reply.ok) throw new Error(reply.statusText);
      const html = await reply.text();
      // A sender may have been ticked while the answer was on its way.
      const ticked = new FormData(form).getAll("private_sender");
      preview.innerHTML = html;
      for (const box of preview.querySelectorAll("[name=private_sender]")) box.checked = ticked.includes(box.value);
      for (const note of preview.querySelectorAll("[data-note-for]")) {
        document.getElementById(note.dataset.noteFor).textContent = note.textContent;
      }
    } catch (error) {
      if (error.name === "AbortError") return;
      // An old sample could show less than the grant reveals.
      preview.replaceChildren("The preview could not be updated.", ...preview.querySelectorAll("label:has(:checked)"));
      button.hidden = false;
    }
    preview.ariaBusy = "false";
  };
  form.addEventListener("change", ({ target }) => preview.contains(target) || refresh());
  // After Back or a reload, the browser puts earlier choices into the form, and fires no change.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type !== "navigate") setTimeout(refresh);
  });
}

// Ticking an item of a list chooses that list, and choosing anything else unticks its items.
for (const list of document.querySelectorAll("[data-of]")) {
  const choice = list.closest("form").querySelector(list.dataset.of);
  list.closest("fieldset").addEventListener("change", ({ target }) => {
    if (!target.checked) return;
    if (list.contains(target)) choice.checked = true;
    else if (target !== choice) for (const item of list.querySelectorAll("input")) item.checked = false;
  });
}

// A box for all of a list ticks every item, and is unticked with any of them.
for (const list of document.querySelectorAll("[data-all]")) {
  const all = list.closest("form").querySelector(list.dataset.all);
  all.addEventListener("change", () => {
    if (all.checked) for (const item of list.querySelectorAll("input")) item.checked = true;
  });
  list.addEventListener("change", ({ target }) => {
    if (!target.checked) all.checked = false;
  });
}

for (const block of navigator.clipboard ? document.querySelectorAll("pre[data-copy]") : []) {
  const text = block.textContent;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => {
      button.textContent = "Copy";
    }, REFRESH_MS);
  });
  block.append(button);
}

// A part of a page follows work in progress, unless the keyboard is in it.
for (const part of document.querySelectorAll("[data-refresh]")) {
  const refresh = async () => {
    if (!part.querySelector("[data-busy]")) return;
    if (!document.hidden && !part.contains(document.activeElement)) {
      const html = await fetch(location.href).then(
        (reply) => reply.text(),
        () => "",
      );
      const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(part.id);
      if (fresh) part.replaceChildren(...fresh.childNodes);
    }
    setTimeout(refresh, REFRESH_MS);
  };
  setTimeout(refresh, REFRESH_MS);
}
