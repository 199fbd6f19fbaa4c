import { CircleHelp, Info } from "lucide-react";
import { formatLabel } from "../data/format";
import { Select } from "../ui/fields";
import { type Doubt, settle } from "./sampler";
import type { Draft } from "./useDraft";

const MOST_BUTTONS = 4;

function answerText(option: string, choice: string): string {
  switch (option) {
    case "types":
      return `Read ${choice.replace(/=(\w+)$/, " as $1")}`;
    case "nulls":
      return `${formatLabel(choice)} means no value`;
    case "decimal":
      return choice === "." ? "A point, as in 1,234.5" : "A comma, as in 1.234,5";
    case "skipRows":
      return `The header is line ${Number(choice) + 1}`;
    case "columns":
      return "Number the columns";
    default:
      return choice === "\t" ? "Tab" : choice;
  }
}

/** Questions must be answered before a load. Notes tell of a guess that can be overruled. */
export function Doubts({ draft }: { draft: Draft }) {
  const { questions = [], notes = [] } = draft.proposing.data?.proposal ?? {};
  const show = (doubt: Doubt, index: number) => {
    const { message, option, choices } = doubt;
    const asked = questions.includes(doubt);
    const answer = (choice?: string) => draft.setHints(settle(draft.hints, option, choice));
    return (
      <div key={index} className={asked ? "notice warn" : "notice"}>
        {asked ? <CircleHelp /> : <Info />}
        <p className="grow">{message}</p>
        {choices.length > MOST_BUTTONS ? (
          <Select
            aria-label={message}
            value=""
            options={[["", "Choose…"], ...choices.map((choice) => [choice, answerText(option, choice)] as const)]}
            onChange={answer}
          />
        ) : (
          (choices.length > 0 ? choices : [undefined]).map((choice) => (
            <button key={choice ?? ""} type="button" className="button small" onClick={() => answer(choice)}>
              {choice === undefined ? "Do that" : answerText(option, choice)}
            </button>
          ))
        )}
      </div>
    );
  };
  const doubts = [...questions, ...notes];
  return doubts.length > 0 && <div className="doubts">{doubts.map(show)}</div>;
}
