import { type ReactNode, useEffect, useRef } from "react";
import { t } from "../../shared/language.ts";

/** A report, in a frame as tall as it is, so that the page has one scroll bar. */
export function Report({ src }: { src: string }): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const observer = useRef<ResizeObserver>(undefined);
  useEffect(() => () => observer.current?.disconnect(), []);
  const follow = (): void => {
    const root = frame.current?.contentDocument?.documentElement;
    observer.current?.disconnect();
    if (!root) return;
    const resize = (): void => frame.current?.style.setProperty("block-size", `${root.offsetHeight + 1}px`);
    observer.current = new ResizeObserver(() => requestAnimationFrame(resize));
    observer.current.observe(root);
    resize();
  };
  return <iframe ref={frame} className="report" title={t("Report")} src={src} onLoad={follow} />;
}
