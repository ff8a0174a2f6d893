// Conveniences only: every page works without this file.

const REFRESH_MS = 2000;

// A grant's form shows what the grant would reveal while it is being filled in.
for (const form of document.querySelectorAll("form[data-preview]")) {
  const preview = form.querySelector("[data-preview-here]");
  const button = form.querySelector("[data-preview-button]");
  let latest;
  button.hidden = true;
  form.addEventListener("change", async () => {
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
      preview.innerHTML = await reply.text();
    } catch (error) {
      if (error.name === "AbortError") return;
      // An old sample could show less than the grant reveals.
      preview.textContent = "The preview could not be updated.";
      button.hidden = false;
    }
    preview.ariaBusy = "false";
  });
}

// Ticking an item of a list chooses that list.
for (const list of document.querySelectorAll("[data-of]")) {
  list.addEventListener("change", ({ target }) => {
    if (target.checked) list.closest("form").querySelector(list.dataset.of).checked = true;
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
