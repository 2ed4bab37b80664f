// The element in which a script is written. Its attributes come from `src/web/script/code_box.rs`, and it
// fires "change" at each pause in the typing.
import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { completions } from "./completions.js";

const PAUSE_MS = 120;

class CodeBox extends HTMLElement {
  static observedAttributes = ["source", "error", "error-line", "locked"];

  /** @type {EditorView | undefined} */
  #view;
  #lock = new Compartment();
  /** Set while the page has not heard of the latest typing. */
  #pause = 0;

  get value() {
    return this.#view?.state.doc.toString() ?? "";
  }

  constructor() {
    super();
    // The page has its own uses for keys and for pasted text.
    for (const type of ["keydown", "paste", "beforeinput"]) {
      this.addEventListener(type, (event) => event.stopPropagation());
    }
    this.addEventListener("focusout", () => this.#report());
  }

  connectedCallback() {
    this.#view = new EditorView({
      parent: this,
      doc: this.getAttribute("source") ?? "",
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        indentOnInput(),
        indentUnit.of("    "),
        bracketMatching(),
        closeBrackets(),
        python(),
        pythonLanguage.data.of({ autocomplete: completions(() => this.getAttribute("lab")) }),
        autocompletion({ icons: false }),
        syntaxHighlighting(classHighlighter),
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": this.getAttribute("label") ?? "", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && this.#awaitPause()),
        this.#lock.of([]),
      ],
    });
    for (const name of ["error", "locked"]) this.attributeChangedCallback(name);
  }

  disconnectedCallback() {
    this.#view?.destroy();
    this.#view = undefined;
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    const view = this.#view;
    if (!view) return;
    const source = view.state.toText(this.getAttribute("source") ?? "");
    if (name === "locked") {
      view.dispatch({
        effects: this.#lock.reconfigure(EditorState.readOnly.of(this.hasAttribute("locked"))),
      });
    } else if (name === "source" && !this.#pause && !source.eq(view.state.doc)) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: source } });
      this.#endPause();
    }
    this.#markError(view);
  }

  /** @param {EditorView} view */
  #markError(view) {
    const { doc } = view.state;
    const number = Math.min(Number(this.getAttribute("error-line")), doc.lines);
    const marks = (number > 0 ? [doc.line(number)] : []).map(({ from, to, text }) => ({
      from: from + text.length - text.trimStart().length,
      to,
      severity: /** @type {const} */ ("error"),
      message: this.getAttribute("error") ?? "",
    }));
    view.dispatch(setDiagnostics(view.state, marks));
  }

  #awaitPause() {
    this.#endPause();
    this.#pause = setTimeout(() => this.#report(), PAUSE_MS);
  }

  #endPause() {
    clearTimeout(this.#pause);
    this.#pause = 0;
  }

  #report() {
    if (!this.#pause) return;
    this.#endPause();
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

customElements.define("code-box", CodeBox);
