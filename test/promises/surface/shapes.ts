// Types and schemas alike become shapes, and shapes become lines of the form `SUBJECT: FACT`.

/** Whether users give the value to Folkmoot, or get it from Folkmoot. */
export type Way = "given" | "got";

/** One of the things that a value may be. */
export interface Shape {
  /** Such as `string`, `"agree"`, `object` or the name of a type. */
  is: string;
  /** What else a given value must meet, such as `maxLength 80`. */
  limits?: string[];
  /** What a setting is when it is left out, as JSON. */
  usual?: string;
  parts?: Part[];
  /** For a named type, which is listed once under a subject of its own. */
  named?: { subject: string; shapes(): Shape[] };
}

export interface Part {
  /** What is added to the subject: `.field`, `[]`, `(1 argument)`, `()` for a result, or `<1>`. */
  step: string;
  shapes: Shape[];
  /** Unset for parts that are neither, such as the items of a list. */
  presence?: "required" | "optional";
  /** An argument goes the other way from its function. */
  isArgument?: boolean;
}

const isLiteral = ({ is }: Shape): boolean => /^(?:"|-?\d|true$|false$)/.test(is);

/** Tells the objects of a union apart, by a field that is fixed in each, or else by their first field. */
function labelsOf(shapes: readonly Shape[]): Map<Shape, string> {
  const objects = shapes.filter(({ is, parts }) => is === "object" && parts?.length);
  if (objects.length < 2) return new Map();
  const fixed = ({ parts = [] }: Shape, step: string): string | undefined => {
    const values = parts.find((part) => part.step === step)?.shapes ?? [];
    return values.length > 0 && values.every(isLiteral) ? values[0]?.is.replaceAll('"', "") : undefined;
  };
  const tag = objects[0]?.parts?.find(({ step }) => objects.every((one) => fixed(one, step)))?.step;
  const first = ({ parts = [] }: Shape): string | undefined =>
    (parts.find(({ presence }) => presence === "required") ?? parts[0])?.step.replace(/^\./, "");
  return new Map(objects.map((one) => [one, `{${tag ? fixed(one, tag) : first(one)}}`]));
}

export class Facts {
  private readonly facts = new Set<string>();
  private readonly listed = new Set<string>();

  get lines(): string[] {
    return [...this.facts].sort();
  }

  say(subject: string, fact: string): void {
    this.facts.add(`${subject}: ${fact}`);
  }

  describe(subject: string, shapes: readonly Shape[], way: Way): void {
    const labels = labelsOf(shapes);
    for (const shape of shapes) {
      const own = subject + (labels.get(shape) ?? "");
      const isPlainFromParts = ["object", "array", "tuple", "function"].includes(shape.is) && shape.parts?.length;
      if (way === "got" && ["null", "undefined"].includes(shape.is)) this.say(own, `may be ${shape.is}`);
      else if (!isPlainFromParts) this.say(own, shape.is);
      if (way === "given") {
        if (shape.limits?.length) this.say(own, `needs ${shape.limits.join(", ")}`);
        if (shape.usual !== undefined) this.say(own, `default ${shape.usual}`);
      }
      if (shape.named) this.list(shape.named, way);
      for (const { step, shapes, presence, isArgument } of shape.parts ?? []) {
        const inner = isArgument ? (way === "got" ? "given" : "got") : way;
        if (inner === "given" && presence === "required") this.say(own, `needs ${step.trim()}`);
        if (inner === "got" && presence === "optional") this.say(own + step, "may be absent");
        this.describe(own + step, shapes, inner);
      }
    }
  }

  list({ subject, shapes }: NonNullable<Shape["named"]>, way: Way): void {
    if (this.listed.has(`${way} ${subject}`)) return;
    this.listed.add(`${way} ${subject}`);
    this.describe(subject, shapes(), way);
  }
}
