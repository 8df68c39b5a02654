export const CONSULT_STYLE = `
h3 { font-size: 1.15rem; line-height: 1.3; margin: 2rem 0 .3rem } h2 + h3 { margin-top: 1rem }
h4 { font-size: 1rem; margin: 1.4rem 0 .3rem; color: var(--soft) }
#summary h3 { font-size: 1rem; margin-top: 1.4rem }
ul { padding-left: 1.2rem; margin: .5rem 0 } main li { margin: .45rem 0 }
nav { margin-top: 2.2rem; padding-top: 1.5rem; border-top: 1px solid var(--rule) }
nav ol { list-style: none; padding: 0; margin: 0 } nav a { display: inline-block; padding: .1rem 0 } main nav li { margin: .15rem 0 }
.panel { margin: 1rem 0; padding: .6rem 1rem; border-left: 4px solid var(--accent); background: var(--wash); print-color-adjust: exact }
.panel p { margin: .3rem 0 } .panel .label { font-weight: 700; color: var(--accent); margin-bottom: 0 }
.panel.caution { border-color: var(--amber); background: var(--amber-wash) } .caution .label { color: var(--amber) }
.quotation { margin: .9rem 0; border-left-width: 3px } .quotation p { margin: .2rem 0 } blockquote { font-size: 1.05rem; line-height: 1.45 }
.grid { overflow-x: auto; margin: 1rem 0 } .grid table { margin: 0 }
.grid caption { font-weight: 600; color: var(--ink) }
.grid th, .grid td { padding: .4rem 0 .4rem 1rem; white-space: normal; overflow-wrap: break-word } .grid tr > :first-child { padding-left: 0 }
.grid thead th { vertical-align: bottom; border-bottom: 2px solid var(--soft) }
.grid tbody th { overflow-wrap: anywhere; min-width: 6.5rem }
.grid .number { text-align: right } .grid td.number { white-space: nowrap }
.grid.pair table { max-width: 30rem }
.total tbody tr:last-child > * { font-weight: 700; border-top: 2px solid var(--soft) }
.share { display: flex; align-items: center; gap: .6rem; white-space: nowrap } .share > :first-child { min-width: 2.5em; text-align: right }
.share .track { width: 9rem; border: 0; background: var(--wash); print-color-adjust: exact }
@media screen and (max-width: 36rem) {
  .grid table { display: table; font-size: .875rem } .grid caption { display: table-caption }
  .grid thead { position: static; clip-path: none; width: auto } .grid thead th { font-size: .75rem }
  .grid tbody { display: table-row-group } .grid tr { display: table-row }
  .grid tbody th, .grid td { display: table-cell; border-bottom: 1px solid var(--rule) } .grid td::before { content: none }
  .grid th, .grid td { padding-left: .5rem }
  .share { display: block } .share .track { width: 2.75rem; height: .35rem }
}
@media print {
  @page { size: A4; @bottom-right { content: counter(page); font: 9pt system-ui, sans-serif } }
  .grid { overflow: visible } h4, .label, h3 + p, h3 + p + .small { break-after: avoid } .panel, nav { break-inside: avoid }
}
`;

/** Loose pages of an unsigned report say so too. */
export const UNSIGNED_STYLE = `
@media print { @page { @top-left { content: "Draft"; font: 700 9pt system-ui, sans-serif } } }
`;
