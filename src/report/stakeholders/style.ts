export const STYLE = `
.unseen { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden; white-space: nowrap }
.stands { margin: 1.5rem 0; break-inside: avoid } .stands figcaption strong { display: block; color: var(--ink); font-size: 1rem }
.stands .row { display: grid; grid-template-columns: 46% 1fr; gap: 0 1.25rem; padding-right: .5rem; font-size: .9rem; line-height: 1.3 }
.stands .row > span { padding: .3rem 0 } .stands svg { width: 100%; height: 0; min-height: 100%; overflow: visible }
.stands .figures { display: block; color: var(--soft); font-size: .8rem }
.stands .ends { display: flex; justify-content: space-between; gap: 1rem; align-items: end; color: var(--soft); font-size: .8rem; overflow-wrap: normal }
.stands .ends :last-child { text-align: right }
.stands .axis { stroke: var(--rule) } .stands svg { color: var(--accent) } .stands .guess, .stands .simulated { color: var(--amber) }
.stands .way { stroke: currentColor; stroke-width: 2 } .stands .last { fill: currentColor }
.stands .first { fill: var(--paper); stroke: currentColor; stroke-width: 1.5 }
table.strip { display: table; width: auto; font-size: .875rem; margin-bottom: .3rem; border-collapse: separate; border-spacing: 2px }
.strip tbody { display: table-row-group } .strip tr { display: table-row }
.strip thead { position: static; clip-path: none; width: auto }
.strip tbody th, .strip th, .strip td { display: table-cell; border: 0; padding: .25rem 0; margin: 0; vertical-align: middle }
.strip tbody th { padding-right: .8rem; line-height: 1.25; overflow-wrap: break-word }
.strip td, .strip thead th { width: 2.4rem; text-align: center; white-space: nowrap; print-color-adjust: exact }
.strip thead td { width: auto } .strip td::before { content: none }
.high, .pick-0 { background: #cde5e8 } .low, .pick-1 { background: #f8d8c3 } .middle, .pick-2 { background: #eceeef } .pick-3 { background: #e4d9f0 }
.moments, .key { display: flex; flex-wrap: wrap; gap: 0 1.1rem }
line.allied { stroke: var(--accent); stroke-width: 2.5 } line.opposed { stroke: #b34700; stroke-width: 1.2; stroke-dasharray: 5 3 }
line.mixed { stroke: var(--soft); stroke-dasharray: 1 3 }
.webs { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; align-items: center; break-inside: avoid }
.webs figure { margin: 0; flex: 0 1 14rem; text-align: center } .webs ol { flex: 1 1 12rem; margin: 0; padding-left: 1.6rem } .webs li { margin: 0 }
.webs circle { fill: var(--paper); stroke: var(--ink) } .webs text { font-size: 12px; text-anchor: middle; fill: var(--ink) }
.moves { list-style: none; padding: 0 } .moves > li { margin: 1.1rem 0; break-inside: avoid } .moves p { margin: .1rem 0 }
.pivotal { background: var(--wash); border-left: 4px solid var(--accent); padding: .5rem .9rem }
@media screen and (max-width: 36rem) {
  .stands .row { gap: 0 .9rem } table.strip { font-size: .78rem; border-spacing: 1px } .strip tbody th { padding-right: .3rem }
}
`;
