// Notes that stay until they are dealt with: why something is not saved, and what someone else has changed.
Precedent.notes = (() => {
  let count = 0;
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // A note outlasts morphing as long as its owner is on the page. Its ID keeps it from being taken for another element.
  function create(owner, tag, className, message) {
    return element(tag, { id: `note-${++count}`, className, role: "alert", textContent: message, owner });
  }

  function offer(note, label, action) {
    const button = element("button", { type: "button", className: "link", textContent: label });
    button.addEventListener("click", action);
    note.append(" ", button);
  }

  // In another tab, so that this one keeps what is typed.
  function offerSignIn(note) {
    note.append(" ", element("a", { href: "/sign-in", target: "_blank", textContent: "Sign in in a new tab" }));
  }

  // difference shows a change of a text word by word. Long stretches that are the same are cut short.
  function difference(before, after) {
    const around = 60;
    const whole = [{ removed: true, value: before }, { added: true, value: after }];
    const shown = element("span", { className: "difference" });
    for (const { added, removed, value } of Diff.diffWordsWithSpace(before, after, { timeout: 300 }) ?? whole) {
      if (added || removed) shown.append(element(added ? "ins" : "del", { textContent: value }));
      else shown.append(value.length > 3 * around ? `${value.slice(0, around)} … ${value.slice(-around)}` : value);
    }
    return shown;
  }

  return { element, create, offer, offerSignIn, difference };
})();
