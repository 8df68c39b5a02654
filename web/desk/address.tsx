import { type ComponentProps, type MouseEvent, type ReactNode, useSyncExternalStore } from "react";

/** The address of one of the facilitator's pages. */
export const pathTo = (...pieces: string[]): string => ["/desk", ...pieces.map(encodeURIComponent)].join("/");

export function go(path: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

function follow(listener: () => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

function decoded(piece: string): string {
  try {
    return decodeURIComponent(piece);
  } catch {
    return piece;
  }
}

/** The pieces of the address after `/desk`. */
export function useAddress(): string[] {
  const path = useSyncExternalStore(follow, () => location.pathname);
  return path.split("/").filter(Boolean).slice(1).map(decoded);
}

export function Link({ to, ...rest }: { to: string } & ComponentProps<"a">): ReactNode {
  const onClick = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  };
  return <a {...rest} href={to} onClick={onClick} />;
}
