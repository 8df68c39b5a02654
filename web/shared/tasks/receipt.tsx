import type { ReactNode } from "react";
import { t } from "../language.ts";
import type { Receipt } from "../outbox.ts";

export function ReceiptView({ receipt: { hash } }: { receipt: Receipt }): ReactNode {
  return (
    <details className="receipt">
      <summary>{t("Your receipt")}</summary>
      <p>{t("It proves that your answer is on the record, unchanged. To check, download the record and run:")}</p>
      <pre dir="ltr">{`folkmoot verify record.jsonl --head ${hash}`}</pre>
    </details>
  );
}
