// The customer's page: asks the server for the total of each choice, since only it may do the arithmetic.
(() => {
  const form = document.getElementById("order");
  if (!form) return;
  let asking = null;

  async function follow() {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const url = new URL(form.action);
    for (const [name, value] of new FormData(form)) if (name === "variant" || name === "option") url.searchParams.append(name, value);
    for (const card of document.querySelectorAll("label.choice")) card.classList.toggle("picked", card.control.checked);
    form.ariaBusy = "true";
    try {
      const reply = await fetch(url, { signal });
      if (reply.status === 429 || reply.status >= 500) throw new Error(reply.statusText); // reloading would lose what is typed
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      if (!page.getElementById("order")) return location.reload(); // it can no longer be answered, and the page says why
      const focused = document.activeElement.id;
      for (const id of ["options", "sum"]) document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
      document.getElementById(focused)?.focus({ preventScroll: true });
      form.ariaBusy = null;
      document.getElementById("offline").hidden = true;
    } catch {
      if (!signal.aborted) document.getElementById("offline").hidden = false;
    }
  }

  form.addEventListener("change", ({ target }) => target.matches("[name=variant], [name=option]") && follow());
  // After Back or a reload, a browser may put back a choice that the page was not drawn for.
  addEventListener("pageshow", () => [...form.querySelectorAll(".pick input")].some((box) => box.checked !== box.defaultChecked) && follow());
})();
