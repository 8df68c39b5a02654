import { type ReactNode, useEffect, useRef } from "react";
import { numeral, t } from "../shared/language.ts";
import { Link, pathTo } from "./address.tsx";

export interface Tab {
  name: string;
  title: string;
  /** How many things there wait for the facilitator. */
  count?: number;
  body: ReactNode;
}

interface TabsProps {
  /** The pieces of the address that come before a tab's name. */
  base: string[];
  label: string;
  tabs: Tab[];
  name: string;
  /** Shown above every tab. */
  children?: ReactNode;
}

export function Tabs({ base, label, tabs, name, children }: TabsProps): ReactNode {
  const current = tabs.find((tab) => tab.name === name) ?? (tabs[0] as Tab);
  const heading = useRef<HTMLHeadingElement>(null);
  const before = useRef(name);
  useEffect(() => {
    if (before.current !== name) heading.current?.focus();
    before.current = name;
  }, [name]);
  return (
    <>
      <nav className="tabs" aria-label={label}>
        {tabs.map((tab) => (
          <Link key={tab.name} to={pathTo(...base, tab.name)} aria-current={tab === current ? "page" : undefined}>
            {tab.title}
            {!!tab.count && (
              <span className="count">
                <span className="unseen">, {t("Waiting for you")}: </span>
                {numeral(tab.count)}
              </span>
            )}
          </Link>
        ))}
      </nav>
      {children}
      <h2 className="unseen" ref={heading} tabIndex={-1}>
        {current.title}
      </h2>
      <div key={current.name} className="tab">
        {current.body}
      </div>
    </>
  );
}
