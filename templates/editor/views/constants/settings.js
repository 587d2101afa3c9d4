// The book's title and author. They move no number, so they are saved as they are typed.

import { post } from "../../api.js";
import { field, fill, h } from "../../dom.js";
import { draftOf, dropDraft, keepDraft, onFlush } from "../../drafts.js";
import { addressOf } from "../../router.js";

const LABELS = { title: "Title", subtitle: "Subtitle", author: "Author" };
const PAUSE_MS = 500;

export function settingsForm(signal) {
  const fields = Object.keys(LABELS).map((key) => settingField(key, signal));
  const hint = h("p", { class: "hint" }, "These are saved as you type.");
  return {
    element: h(
      "div",
      { class: "stack" },
      hint,
      fields.map((each) => each.element),
    ),
    showSaved(settings) {
      for (const each of fields) each.showSaved(settings);
    },
  };
}

function settingField(key, signal) {
  const draftKey = `setting/${key}`;
  const label = `the book's ${key}`;
  const input = h("input", { autocomplete: "off", oninput: typed });
  const failure = h("div", { role: "alert" });
  let saved = "";
  let timer = null;
  let queue = Promise.resolve();

  function keepTyping(replaces) {
    keepDraft(draftKey, { label, address: addressOf(["constants"]), text: input.value, replaces });
  }

  function typed() {
    keepTyping(draftOf(draftKey)?.replaces ?? saved);
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  }

  function save() {
    clearTimeout(timer);
    timer = null;
    queue = queue.then(send);
    return queue;
  }

  async function send() {
    const draft = draftOf(draftKey);
    if (!draft) return;
    try {
      saved = await post("constants/setting", { key, text: draft.text, replaces: draft.replaces });
      if (input.value === draft.text) dropDraft(draftKey);
      else keepTyping(saved);
      fill(failure);
    } catch (error) {
      const notice = h("div", { class: "notice error" }, error.message);
      if (error.isConflict) notice.append(choices());
      fill(failure, !error.isOffline && notice);
    }
  }

  function choices() {
    const useMine = () => {
      keepTyping(saved);
      return save();
    };
    const useTheirs = () => {
      dropDraft(draftKey);
      input.value = saved;
      fill(failure);
    };
    const mine = h("button", { onclick: useMine }, "Use mine");
    return h("div", { class: "row" }, mine, h("button", { onclick: useTheirs }, "Use theirs"));
  }

  onFlush(save, signal);
  return {
    element: [field(LABELS[key], input), failure],
    showSaved(settings) {
      saved = settings[key];
      const draft = draftOf(draftKey);
      const isBeingTyped = document.activeElement === input && !input.value.trim();
      if (draft) input.value = draft.text;
      else if (input.value.trim() !== saved && !isBeingTyped) input.value = saved;
      if (draft && !timer) save();
    },
  };
}
