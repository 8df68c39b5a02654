import { plain } from "../wording.ts";

/** A theme as a file gives it, not yet checked. */
export interface Listed {
  /** Such as `row 4`. */
  place: string;
  name: string;
  description?: string;
  question?: string;
}

/** The headings or keys of each field, the surest first: beside `name`, `theme` holds ids. */
const FIELDS = {
  name: [
    /^(?:theme|code|topic|category) (?:name|title|label)s?$|^name of (?:the )?theme$/,
    /^(?:names?|label|title|bezeichnung|titel|nom|nombre|nome|naam)$/,
    /^sub ?themes?$/,
    /^(?:themes?|thema|themen|temas?|主题|主題|テーマ)$/,
    /^(?:topics?|categor(?:y|ies)|kategorie|codes?|tags?|issues?)$/,
  ],
  description: [
    /^(?:(?:theme|code|topic|short) )?(?:description|desc|definition|beschreibung|descripcion|descrizione|descricao|omschrijving|说明|說明|説明)s?$/,
    /^(?:meaning|details?|explanation|summary|what it covers|covers|scope|notes?|keywords)$/,
  ],
  question: [/^(?:question|frage|pregunta|domanda|pergunta|vraag)(?: (?:text|id|number|no))?$/],
};

/** The position of a field among some headings or keys, or -1. */
export function fieldAmong(labels: readonly string[], field: keyof typeof FIELDS): number {
  const words = labels.map((label) => plain(label.slice(0, 100).replace(/\(.*\)/, "")));
  return FIELDS[field].map((pattern) => words.findIndex((word) => pattern.test(word))).find((at) => at >= 0) ?? -1;
}

/** "Name: description", with a dash or a tab for the colon, or the name alone. */
export function parted(text: string): Pick<Listed, "name" | "description"> {
  const bold = /^(\*\*|__)(.{1,400}?)[:：.]?\1\s*[:：\-–—]?(.*)$/s.exec(text);
  if (bold) return { name: bold[2] ?? "", description: bold[3] };
  const mark = /\t|:(?![\d/])|：| [-–—]{1,2} |—/.exec(text);
  return mark
    ? { name: text.slice(0, mark.index), description: text.slice(mark.index + mark[0].length) }
    : { name: text };
}
