import type { ReactNode } from "react";
import { groupBy } from "../../maths/lists.ts";
import { pageOf } from "../page.tsx";
import { Facts, More, Section, Table, Tag } from "../parts.tsx";
import { spendingInWords } from "../phrases.ts";
import type { Audit, Exhibit, Finding } from "./shape.ts";
import { BASES, CAVEAT, countsInWords, evidenceOf, GLOSSES, HEADINGS, STATUSES } from "./words.ts";

/** A longer exhibit is folded away. */
const SHOWN_ROWS = 8;

const SIGNS: Record<Finding["status"], string> = { flagged: "▲", clear: "○", "not checked": "–" };
const SUBJECTS: Record<Audit["subject"], string> = {
  record: "A record of a deliberation",
  ballots: "A file of ballots",
  conversation: "Votes on statements",
};

const AUDIT_STYLE = `
.status { font-weight: 600; font-size: .875rem; white-space: nowrap; color: var(--accent) }
.status.flagged { color: #9c1c1c } .status.unchecked { color: var(--soft); font-weight: 400 }
.check { margin: 1.4rem 0 } .check h3 { margin: 0 } .check code { font-weight: 400; font-size: .8rem; color: var(--soft) }
.finding { margin: .6rem 0; padding-left: .9rem; border-left: 2px solid var(--rule) }
.finding.flagged { border-left: 4px solid #9c1c1c } .finding.unchecked { border-left-style: dashed; color: var(--soft) }
.finding p { margin: .2rem 0 } .finding td, .glance td { white-space: normal }
.finding table { font-size: .875rem } .finding th, .finding td { padding: .3rem .8rem .3rem 0; overflow-wrap: break-word }
.glance ul { list-style: none; margin: 0; padding: 0 } .glance li { margin: 0 0 .3rem }
.glance tbody th { font-weight: 600; white-space: nowrap }
`;

const classOf = (status: Finding["status"]): string => (status === "not checked" ? "unchecked" : status);

function Status({ status }: Pick<Finding, "status">): ReactNode {
  return (
    <span className={`status ${classOf(status)}`}>
      <span aria-hidden="true">{SIGNS[status]} </span>
      {STATUSES[status]}
    </span>
  );
}

function Shown({ exhibit: { caption, head, rows }, isOpen }: { exhibit: Exhibit; isOpen: boolean }): ReactNode {
  const cells = rows.map((row) => Array.from(row.entries(), ([at, cell]) => <bdi key={at}>{cell}</bdi>));
  const table = <Table caption={caption} head={head} rows={cells} />;
  return isOpen && rows.length <= SHOWN_ROWS ? table : <More summary={caption}>{table}</More>;
}

function Found({ finding }: { finding: Finding }): ReactNode {
  const { status, about, basis, exhibits = [] } = finding;
  return (
    <div className={`finding ${classOf(status)}`}>
      <p>
        <Status status={status} /> {about && <bdi className="small">{about}</bdi>} {basis && <Tag>{BASES[basis]}</Tag>}
      </p>
      <p>{evidenceOf(finding)}</p>
      {Array.from(exhibits.entries(), ([at, exhibit]) => (
        <Shown key={at} exhibit={exhibit} isOpen={status === "flagged"} />
      ))}
    </div>
  );
}

/** By question and then by check. A check's first finding is its gravest. */
const sorted = (findings: readonly Finding[]): [Finding["question"], [Finding, ...Finding[]][]][] =>
  Array.from(
    groupBy(findings, ({ question }) => question),
    ([question, own]) => [question, [...groupBy(own, ({ check }) => check).values()] as [Finding, ...Finding[]][]],
  );

function Glance({ findings }: Pick<Audit, "findings">): ReactNode {
  const rows = sorted(findings).map(([question, checks]) => {
    const having = (status: Finding["status"]): Finding[] =>
      checks.map(([one]) => one).filter((one) => one.status === status);
    return [
      <a key="question" href={`#${question}`}>
        {HEADINGS[question]}
      </a>,
      having("flagged").length === 0 ? (
        having("clear").length > 0 ? (
          "None"
        ) : (
          "Nothing was checked"
        )
      ) : (
        <ul key="flags">
          {having("flagged").map(({ check, title }) => (
            <li key={check}>
              <span className="status flagged" aria-hidden="true">
                {SIGNS.flagged}{" "}
              </span>
              <a href={`#check-${check}`}>{title}</a>
            </li>
          ))}
        </ul>
      ),
      having("clear").length,
      having("not checked").length,
    ];
  });
  return (
    <div className="glance">
      <Table caption="At a glance" head={["Question", "Flags", STATUSES.clear, STATUSES["not checked"]]} rows={rows} />
    </div>
  );
}

function Basis({ audit: { subject, head, seed, usage, notes } }: { audit: Audit }): ReactNode {
  const facts = [
    ["Audited", head ? `${SUBJECTS[subject]}, ending in the hash ${head}` : SUBJECTS[subject]],
    ["Seed", String(seed)],
    ["New calls to chat models", usage.calls > 0 ? spendingInWords(usage) : "None"],
  ];
  return (
    <Section id="basis" title="What was audited">
      <Facts facts={facts} />
      <ul className="small">
        {[...new Set(notes)].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </Section>
  );
}

export function renderAudit(audit: Audit): string {
  const body = (
    <>
      <header>
        <p className="kicker">Folkmoot audit</p>
        <h1 dir="auto">{audit.title}</h1>
        {audit.notice && (
          <p className="notice" dir="auto">
            {audit.notice}
          </p>
        )}
        <p className="lead">{countsInWords(audit.counts)}</p>
        <p className="small">
          {CAVEAT} This page may name people and quote private words, so read it before you publish it.
        </p>
      </header>
      <main>
        <Glance findings={audit.findings} />
        {sorted(audit.findings).map(([question, checks]) => (
          <Section key={question} id={question} title={HEADINGS[question]}>
            <p className="small">{GLOSSES[question]}</p>
            {checks.map((own) => (
              <div key={own[0].check} id={`check-${own[0].check}`} className="check">
                <h3>
                  {own[0].title} <code>{own[0].check}</code>
                </h3>
                {Array.from(own.entries(), ([at, finding]) => (
                  <Found key={at} finding={finding} />
                ))}
              </div>
            ))}
          </Section>
        ))}
        <Basis audit={audit} />
      </main>
    </>
  );
  return pageOf(`Audit: ${audit.title}`, body, { style: AUDIT_STYLE });
}
