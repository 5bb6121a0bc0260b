// A table's Check and Estimate tabs keep their choices in their address. This remembers it, for as long as the
// browser's tab is open, so that every link back to them finds the form and its result as they were left.
(() => {
  const remembering = /^\/tables\/[^/]+\/(check|estimate)$/;
  const person = document.querySelector("[data-person]")?.dataset.person;
  const storageKey = (path) => JSON.stringify([person, path, "address"]);

  // The form is ahead of the address while its last keystroke is on its way.
  function remember() {
    if (!remembering.test(location.pathname)) return;
    const form = document.querySelector("form[data-remember]");
    sessionStorage.setItem(storageKey(location.pathname), new URLSearchParams(form ? new FormData(form) : location.search));
  }

  // A link from another tab that chooses a method keeps the project.
  function recall(link) {
    const remembered = new URLSearchParams(sessionStorage.getItem(storageKey(link.pathname)) ?? "");
    if (!link.search) return remembered;
    const own = new URLSearchParams(link.search);
    if (link.pathname === location.pathname) return own;
    const project = [...remembered].filter(([name]) => (name === "ignore" || name.startsWith("value.")) && !own.has(name));
    return new URLSearchParams([...own, ...project]);
  }

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href]");
    if (!link) return;
    remember();
    if (link.origin === location.origin && remembering.test(link.pathname)) link.search = recall(link);
  });
  document.addEventListener("htmx:replacedInHistory", remember);
})();
