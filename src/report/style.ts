export const STYLE = `
:root { --ink: #1b2124; --soft: #4d585d; --rule: #d3d8da; --paper: #fff; --accent: #14545c; --wash: #eef5f5;
  --amber: #7a4b00; --amber-wash: #fdf5e4; color-scheme: light }
* { box-sizing: border-box }
html { font: 100%/1.55 system-ui, -apple-system, "Segoe UI", "Noto Sans", sans-serif; color: var(--ink); background: var(--paper) }
body { max-width: 48rem; margin: 0 auto; padding: 2rem 1.25rem 4rem; overflow-wrap: anywhere }
h1, h2, .statement p, blockquote { font-family: Charter, "Iowan Old Style", Georgia, "Noto Serif", serif }
h1 { font-size: clamp(1.55rem, 5vw, 2.15rem); line-height: 1.2; margin: .3rem 0 .6rem }
h2 { font-size: 1.45rem; line-height: 1.25; margin: 0 0 .7rem }
h3 { font-size: 1rem; margin: 1.3rem 0 .4rem }
p { margin: .55rem 0 }
a { color: var(--accent) }
section { margin-top: 2.2rem; padding-top: 1.5rem; border-top: 1px solid var(--rule) }
.kicker { color: var(--accent); font-weight: 600; margin: 0 }
.small, figcaption, caption, summary { font-size: .875rem; color: var(--soft) }
.lead { font-weight: 600 }
.notice, .caveat { background: var(--amber-wash); border-left: 4px solid var(--amber); padding: .6rem .9rem }
.tag { font: 600 .75rem/1.5 system-ui, sans-serif; color: var(--amber); background: var(--amber-wash); white-space: nowrap;
  border: 1px dashed var(--amber); border-radius: 3px; padding: 0 .4em; vertical-align: .12em }
.statement { background: var(--wash); border-left: 4px solid var(--accent); margin: 1rem 0; padding: .7rem 1.1rem .9rem 2.6rem }
.statement.rejected { background: none; border-left: 4px dashed var(--soft) }
.statement li { margin: .65rem 0 }
.statement li::marker { color: var(--accent); font-weight: 600 }
.statement p { font-size: 1.18rem; line-height: 1.38; margin: 0 }
.statement a { font-size: .82rem }
.quotation { margin: .65rem 0; padding-left: .9rem; border-left: 2px solid var(--rule) }
blockquote { margin: 0; white-space: pre-line }
.wording { font-size: .88rem }
.guess { font-size: .92rem; color: var(--soft) }
.apart { margin-top: 2rem; font-size: 1.1rem }
.points { padding-left: 1.2rem } .points li { margin: .5rem 0 } .points details { margin: 0 }
details { margin: .5rem 0 }
summary { cursor: pointer; color: var(--accent); padding: .15rem 0 }
.group { display: grid; grid-template-columns: 1fr 15.5rem; gap: 0 1.75rem; align-items: start }
.group p { margin: 0 }
.gauges { margin-top: 1.5rem } .gauges p { margin: .2rem 0 }
.bars { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr)); gap: 0 1.25rem; margin-top: .4rem }
.voted { margin: 1rem 0 } .voted p { margin: 0 }
.gauge { display: block; font-size: .875rem; margin-bottom: .55rem }
.track { display: block; height: .7rem; border: 1px solid var(--soft) }
.bar { display: block; height: 100%; background: var(--accent); print-color-adjust: exact }
.bar.estimate { background: repeating-linear-gradient(135deg, var(--amber) 0 2px, var(--amber-wash) 2px 6px) }
table { width: 100%; border-collapse: collapse; margin: .8rem 0; font-size: .94rem }
caption { text-align: left; padding-bottom: .3rem }
th, td { text-align: left; vertical-align: top; padding: .55rem .9rem .55rem 0; border-bottom: 1px solid var(--rule) }
thead th { font-size: .82rem; color: var(--soft); overflow-wrap: normal }
tbody th { font-weight: 400 } tbody th p { margin: .15rem 0 }
td { white-space: nowrap; font-variant-numeric: tabular-nums }
.simulation { border: 2px dashed var(--amber); border-radius: 6px; padding: 1.25rem }
.speech { margin: .8rem 0 } .speech p { margin: 0; white-space: pre-line }
.response { margin-left: .4rem; padding-left: .9rem; border-left: 2px solid var(--rule) }
.acts td { white-space: normal } .acts tbody th { min-width: 11rem }
dl div { display: grid; grid-template-columns: 12rem 1fr; gap: 1rem; padding: .35rem 0; border-bottom: 1px solid var(--rule) }
dt { color: var(--soft) } dd { margin: 0 }
li { margin: .3rem 0 }
pre { white-space: pre-wrap; font-size: .85rem; background: var(--wash); padding: .8rem }
@media screen and (max-width: 36rem) {
  body { padding: 1.25rem 1rem 3rem }
  .group, dl div { display: block } .gauges { margin-top: .5rem }
  .statement { padding: .4rem .7rem .6rem 2.1rem } .statement p { font-size: 1.08rem }
  .simulation { padding: .9rem }
  thead { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden }
  table, caption, tbody, tr, tbody th { display: block }
  tr { border-bottom: 1px solid var(--rule); padding: .5rem 0 }
  tbody th, td { border: 0; padding: 0 } td { display: inline-block; margin-right: 1.2rem; white-space: normal }
  td::before { content: attr(data-label) ": "; color: var(--soft); font-size: .82rem }
}
@media print {
  @page { margin: 18mm }
  html { font-size: 10pt } body { max-width: none; padding: 0 }
  a { color: inherit; text-decoration: none }
  h2, h2 + p, h3, caption, thead, summary { break-after: avoid } h3, .quotation, .group, .voted, tr, .statement li, .speech { break-inside: avoid }
  .sources { break-before: page; border: 0; margin-top: 0 }
  .simulation details::details-content, .sources details::details-content, .item details::details-content { content-visibility: visible }
  summary { list-style: none } .item summary { display: none }
}
`;
