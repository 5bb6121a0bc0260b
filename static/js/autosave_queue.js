// Sends the changes within a [data-autosave] region one at a time and in order, and shows each reply.
// A change that gets no answer is sent again under the same key, and the later ones wait behind it.
//
// A request has a url, and may have: body(), which is read once, when its turn comes; "what" and dropped(), for the
// list of those that wait; the "fields" that it saves; refused(), which may give a reason not to send it; accepted(), shown() and failed().
Precedent.queue = (() => {
  const { notes, patch } = Precedent;
  const firstPatience = 8000; // milliseconds for an answer; it doubles with each try, for a line that is only slow
  const waiting = [];
  let sending = null;
  let outage = null; // the last reply, while the server gives no answer
  let wake = null;

  const region = () => document.querySelector("[data-autosave]");
  const pending = () => (sending ? [sending, ...waiting] : waiting);

  // Text that is still being typed is not saved, though nothing has gone wrong.
  function showTyping(field) {
    const { saving = "done" } = document.body.dataset;
    const typing = saving === "done" && (field?.unsaved || Precedent.holdsUnsaved(region()));
    document.getElementById("save-state")?.setAttribute("data-shows", typing ? "typing" : saving);
  }

  function showState() {
    const failed = () => outage || document.querySelector(".save-error, .outdated");
    document.body.dataset.saving = pending().length && !outage ? "busy" : failed() ? "failed" : "done";
    showTyping();
    document.getElementById("waiting")?.remove();
    if (!outage) return;
    const note = notes.element("div", { id: "waiting", className: "notice bad", role: "alert" });
    note.append(`Not saved yet. ${outage.text} These changes are kept, and will be sent as soon as that is possible:`);
    const list = notes.element("ul");
    list.append(...pending().filter(({ what }) => what).map(({ what }) => notes.element("li", { textContent: what })));
    note.append(list);
    if (outage.status === 401) notes.offerSignIn(note);
    notes.offer(note, "Try now", () => wake?.());
    notes.offer(note, "Drop them", dropAll);
    document.body.append(note);
  }

  function dropAll() {
    for (const request of pending()) request.dropped?.();
    sending.abandoned = true;
    waiting.length = 0;
    outage = null;
    wake?.();
    refresh(); // the first of them may have arrived
  }

  function enqueue(request) {
    // Only the newest position of a slider is worth sending.
    if (request.field && waiting.at(-1)?.field === request.field) waiting.pop();
    waiting.push(request);
    if (sending) showState();
    else drain();
  }

  const refresh = () => enqueue({ url: location.pathname, whole: true, failed() {} });

  // withdraw takes back the requests that wait and pass a test.
  function withdraw(test) {
    waiting.splice(0, waiting.length, ...waiting.filter((request) => !test(request)));
  }

  async function drain() {
    while ((sending = waiting.shift())) {
      showState();
      await send(sending);
    }
    showState();
    document.body.dispatchEvent(new Event("saved"));
  }

  function withView(address) {
    const url = new URL(address, location.href);
    for (const [name, value] of new URLSearchParams(region().dataset.view)) url.searchParams.append(name, value);
    return url;
  }

  async function untilAnswered(request) {
    const body = request.body?.();
    const key = body && Precedent.newKey();
    for (let tries = 0; !request.abandoned; tries++) {
      const timeout = firstPatience * 2 ** Math.min(tries, 3);
      const drawing = !request.whole && !Precedent.diverged && region().dataset.drawing;
      let reply = await Precedent.request(withView(request.url), { body, key, timeout, drawing });
      if (reply.repeated) reply = await Precedent.request(withView(location.pathname), { timeout });
      if (request.abandoned) break;
      outage = body && reply.unanswered ? reply : null;
      if (!outage) return reply;
      showState();
      await new Promise((resolve) => setTimeout((wake = resolve), 500 * 2 ** Math.min(tries, 4)));
    }
    return null;
  }

  async function send(request) {
    const refusal = request.refused?.();
    if (refusal) return Precedent.toast(refusal);
    const reply = await untilAnswered(request);
    if (!reply) return;
    if (reply.status !== 200) {
      Precedent.diverged = true; // by a row that was dragged in vain, for one
      // After a conflict, the page shows what is there now.
      if (reply.status === 409 && request.body) waiting.unshift({ url: location.pathname, shown: request.compared, failed() {} });
      return (request.failed ?? ((message) => Precedent.toast(message)))(reply.text, reply.status);
    }
    request.accepted?.();
    redraw(request, reply);
    request.shown?.();
  }

  // The next key must do what it would have done without the reply: go to the same field, and replace what was selected.
  function redraw(request, { text, headers }) {
    const focused = document.activeElement;
    const selected = focused.selectionStart === 0 && focused.selectionEnd === focused.value.length;
    if (!headers.get("Content-Type").startsWith("application/json")) {
      Precedent.diverged = false;
      patch.redraw(region(), text);
    } else if (!patch.edit(JSON.parse(text))) {
      waiting.unshift({ url: location.pathname, whole: true, failed() {} });
    }
    request.fields?.forEach(patch.settle);
    if (document.activeElement !== focused && focused.isConnected) focused.focus({ preventScroll: true });
    if (selected && document.activeElement === focused) focused.select();
    document.body.dispatchEvent(new Event("redrawn"));
  }

  addEventListener("input", ({ target }) => target.closest("[data-autosave]") && showTyping(target));
  addEventListener("online", () => wake?.());

  // Coming back to a tab shows what was changed elsewhere meanwhile.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || !region()) return;
    if (sending) wake?.();
    else refresh();
  });

  return { region, enqueue, pending, withdraw, refresh, showState };
})();
