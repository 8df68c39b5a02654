import type { ReactNode } from "react";
import { t } from "../shared/language.ts";
import { announce } from "./page.tsx";

/** Browsers offer the clipboard only under TLS, and a hall's own network may have none. */
function copiedTheOldWay(text: string): boolean {
  const put = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", put);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", put);
  return isCopied;
}

async function copy(text: string): Promise<void> {
  const isCopied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  announce(
    isCopied || copiedTheOldWay(text) ? t("Copied.") : t("It could not be copied. Select it and copy it yourself."),
  );
}

export function Copy(props: { text: string; label: string; about?: string; className?: string }): ReactNode {
  return (
    <button type="button" className={props.className} onClick={() => copy(props.text)}>
      {props.label}
      {props.about && <span className="unseen">: {props.about}</span>}
    </button>
  );
}

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
