import { type ReactNode, useContext, useState } from "react";
import { allows } from "../../src/core/level.ts";
import { call, failureOf } from "./api.ts";
import { t, useLanguage } from "./language.ts";
import { RoomLevel } from "./level.tsx";

type Translation = { language: string } & (
  | { state: "asked" | "failed" | "unfit" }
  | { state: "made"; text: string; model: string }
);

/** Someone's words, which a model can translate. Give it a key that changes when the words do. */
export function Translatable({ room, post, children }: { room: string; post: string; children: ReactNode }): ReactNode {
  const language = useLanguage();
  const [latest, setLatest] = useState<Translation>();
  const [isWanted, setWanted] = useState(false);
  const translation = latest?.language === language ? latest : undefined;
  const shown = isWanted && translation?.state === "made" ? translation : undefined;
  if (!allows(useContext(RoomLevel), "assist")) return children;

  async function toggle(): Promise<void> {
    setWanted(!shown);
    if (translation && translation.state !== "failed") return;
    setLatest({ language, state: "asked" });
    const sent = call("POST /api/rooms/{room}/translations", { params: { room }, body: { post, language } });
    await sent.then(
      (made) => setLatest({ language, state: "made", ...made }),
      (error: unknown) => setLatest({ language, state: failureOf(error).code === "unfit" ? "unfit" : "failed" }),
    );
  }

  return (
    <>
      {!shown && children}
      <div aria-live="polite">
        {shown && (
          <>
            <p className="words" dir="auto">
              {shown.text}
            </p>
            <p className="small">
              <span className="tag">{t("Machine translation")}</span>{" "}
              {t("By {model}. It may be wrong.", { model: shown.model })}
            </p>
          </>
        )}
        {translation?.state === "asked" && <p className="small">{t("Translating…")}</p>}
        {translation?.state === "failed" && <p className="small">{t("It cannot be translated just now.")}</p>}
        {translation?.state === "unfit" && <p className="small">{t("This room's model is too small to translate.")}</p>}
      </div>
      <button type="button" className="link small" onClick={toggle}>
        {shown ? t("Show the original") : t("Translate")}
      </button>
    </>
  );
}
