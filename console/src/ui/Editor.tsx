import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type RefObject, useEffectEvent, useLayoutEffect, useRef } from "react";

const BASICS: Extension = [
  EditorView.cspNonce.of(document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce ?? ""),
  // Typing over a selection, Chrome would copy its colour into an inline style, which the security policy refuses.
  EditorView.domEventHandlers({
    beforeinput: (event, view) => {
      const selection = getSelection();
      const range = selection?.isCollapsed === false ? selection.getRangeAt(0) : undefined;
      if (event.inputType !== "insertText" || event.data === null || !range) {
        return false;
      }
      // A long selection reaches beyond the lines that are on the page, so the editor's own is used if it has one.
      const { main } = view.state.selection;
      const from = main.empty ? view.posAtDOM(range.startContainer, range.startOffset) : main.from;
      const to = main.empty ? view.posAtDOM(range.endContainer, range.endOffset) : main.to;
      const insert = view.state.toText(event.data);
      view.dispatch({
        changes: { from, to, insert },
        selection: { anchor: from + insert.length },
        userEvent: "input.type",
      });
      return true;
    },
  }),
  lineNumbers(),
  history(),
  bracketMatching(),
  EditorView.lineWrapping,
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.typeName, tags.propertyName], color: "var(--keyword)" },
      { tag: tags.string, color: "var(--accent)" },
      { tag: tags.special(tags.string), color: "var(--text)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
      { tag: tags.comment, color: "var(--faint)" },
    ]),
  ),
];

interface EditorProps {
  label: string;
  value: string;
  onChange: (text: string) => void;
  /** Read once, when the editor is made. */
  extensions: Extension;
  viewRef?: RefObject<EditorView | null>;
}

export function Editor({ label, value, onChange, extensions, viewRef }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const ownRef = useRef<EditorView>(null);
  const view = viewRef ?? ownRef;
  const changed = useEffectEvent((text: string) => text !== value && onChange(text));
  const initialState = useEffectEvent(() =>
    EditorState.create({
      doc: value,
      selection: { anchor: value.replaceAll("\r\n", "\n").length },
      extensions: [
        extensions,
        BASICS,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
      ],
    }),
  );

  // A screen that was hidden gets its editor back with the selection and the undo history.
  const kept = useRef<EditorState>(null);
  useLayoutEffect(() => {
    const made = new EditorView({ state: kept.current ?? initialState(), parent: parent.current ?? undefined });
    view.current = made;
    return () => {
      kept.current = made.state;
      made.destroy();
    };
  }, [view]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && editor.state.doc.toString() !== value) {
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: value } });
    }
  }, [value, view]);

  return <div className="editor" ref={parent} />;
}
