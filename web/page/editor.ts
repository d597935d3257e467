// The text of the game, and the list of what is wrong with it.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { solve } from "./built-in";
import { button, byId, debounced, element, withCode } from "./dom";
import { highlighting } from "./highlight";
import type { Fix, Inspection, Place, Problem } from "./protocol";

const PAUSE = 300;
/** Reading is bounded work, but a link can hold any text. */
const MOST_MILLISECONDS = 20_000;

type Listeners = { onChange(text: string): void; onInspect(inspection: Inspection): void };

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor") });
  private readonly list = byId("problems");
  private readonly inspectSoon = debounced(PAUSE, () => this.inspect());
  /** Those of the present text. Once it changes, their places mean nothing. */
  private problems: Problem[] = [];
  private inspecting: AbortController | undefined;

  constructor(private readonly listeners: Listeners) {}

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts afresh, so that Undo cannot bring one draft's text into another. */
  open(text: string): void {
    const fixFirst = (): boolean => {
      const fix = this.problems.flatMap(({ fixes }) => fixes)[0];
      if (fix) this.apply(fix);
      return true;
    };
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      highlighting,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The game", "aria-describedby": "problems" }),
      // The page itself listens for Mod-Enter. Tab is left alone, so that it leaves the editor.
      keymap.of([{ key: "Mod-Enter", run: () => true }, { key: "Mod-.", run: fixFirst }, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.changed()),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.problems = [];
    this.list.replaceChildren();
    void this.inspect();
  }

  append(lines: string): void {
    const end = this.view.state.doc.length;
    this.apply({ from: end, to: end, insert: lines });
  }

  focus(): void {
    this.view.focus();
  }

  private changed(): void {
    this.problems = [];
    this.list.ariaBusy = "true";
    this.listeners.onChange(this.text);
    this.inspectSoon();
  }

  private apply(fix: Fix): void {
    const changes = this.view.state.changes(fix satisfies ChangeSpec);
    const selection = { anchor: changes.mapPos(fix.to, 1) };
    this.view.dispatch({ changes, selection, scrollIntoView: true, annotations: isolateHistory.of("full") });
    this.view.focus();
  }

  private async inspect(): Promise<void> {
    this.inspecting?.abort();
    const own = (this.inspecting = new AbortController());
    const timer = setTimeout(() => own.abort(), MOST_MILLISECONDS);
    const { doc } = this.view.state;
    const reply = await solve("inspect", { game: this.text }, { signal: own.signal });
    clearTimeout(timer);
    if (own !== this.inspecting || doc !== this.view.state.doc) return;
    if ("ok" in reply) {
      this.show(reply.ok.problems);
      this.listeners.onInspect(reply.ok);
    } else {
      this.show([{ severity: "warning", message: `the game could not be read: ${reply.failure.text}`, place: null, help: [], fixes: [] }]);
    }
  }

  private show(problems: Problem[]): void {
    this.problems = problems;
    const underline = ({ severity, message, place }: Problem): Diagnostic[] => (place ? [{ ...place, severity, message }] : []);
    this.view.dispatch(setDiagnostics(this.view.state, problems.flatMap(underline)));
    const items = problems.map((problem) => this.item(problem));
    this.list.replaceChildren(...(items.length ? items : [element("p", "all-clear", "No mistakes found.")]));
    this.list.ariaBusy = "false";
  }

  private item(problem: Problem): HTMLElement {
    const { severity, message, place, help, fixes } = problem;
    const ifCurrent = (act: () => void) => (): void => void (this.problems.includes(problem) && act());
    const label = severity === "error" ? "Error" : "Warning";
    const heading = place
      ? button("place", ifCurrent(() => this.select(place)), `${label} in line ${this.view.state.doc.lineAt(place.from).number}`)
      : element("strong", "", label);
    // A fix's own button says what the advice would.
    const advice = help.filter((line) => fixes.length === 0 || !line.startsWith("try: "));
    return element(
      "div",
      `problem ${severity}`,
      element("p", "", heading, ": ", ...withCode(message)),
      ...advice.map((line) => element("p", "advice", ...withCode(line))),
      ...fixes.map((fix) => button("fix", ifCurrent(() => this.apply(fix)), element("strong", "", "Fix: "), element("code", "", fix.insert))),
    );
  }

  private select({ from, to }: Place): void {
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }
}
