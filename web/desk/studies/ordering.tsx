import type { ComponentProps, ReactNode } from "react";
import type { BodyOf } from "../../../src/server/routes.ts";
import { call, Failure, failureOf } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { go, pathTo } from "../address.tsx";
import { Select, Text } from "../fields.tsx";
import { Form, type FormProps } from "../sending.tsx";

export type Order = BodyOf<"POST /api/studies">["order"];

type OrderingProps = Pick<FormProps<object>, "submit" | "look" | "onDone" | "children"> & {
  order: Order;
  /** Puts the reason for a refusal in the form's own terms. */
  explain?(fault: string): string;
  onPlanned?(study: string): void;
};

/** A form that plans a study, and leads to its page. */
export function Ordering({ order, explain = (fault) => fault, onPlanned, ...form }: OrderingProps): ReactNode {
  const plan = async (body: { order: Order; request: string }): Promise<void> => {
    const { id } = await call("POST /api/studies", { body }).catch((thrown: unknown) => {
      const { error, code } = failureOf(thrown);
      throw new Failure({ error: explain(error), code });
    });
    onPlanned?.(id);
    go(pathTo("studies", id));
  };
  return <Form {...form} body={{ order }} sender={plan} isSlow />;
}

interface ModelProps {
  models: string[];
  /** What is used if none is chosen, where that need not be the server's first. */
  usual?: string;
  value: string | undefined;
  onChange(model: string | undefined): void;
}

/** Nothing, where the server has only one. */
export function ModelField({ models, usual, value = "", onChange }: ModelProps): ReactNode {
  if (models.length < 2) return null;
  const options = (usual ? [usual, ...models] : models).map((one, index): [string, string] => [
    index === 0 ? "" : one,
    one,
  ]);
  return <Select label={t("Model")} options={options} value={value} onChange={(one) => onChange(one || undefined)} />;
}

export function SeedsField(
  props: Pick<ComponentProps<typeof Text>, "label" | "hint" | "value" | "onChange">,
): ReactNode {
  return <Text {...props} optional type="number" min={2} max={200} />;
}
