export const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1200px; margin: 0 auto; padding: 20px 24px }
h1 { font-size: 24px; margin: 0 }
h2 { font-size: 17px; margin: 22px 0 2px }
p { margin: 0 0 10px; color: #566070 }
a { color: #0072b2 }
.maps, .charts { display: grid; gap: 12px 16px; grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr)) }
.charts { gap: 0 40px; grid-template-columns: repeat(auto-fill, minmax(min(460px, 100%), 1fr)) }
section { overflow-x: auto }
figure { margin: 0 }
figure svg { background: #fafbfc; border: 1px solid #d9dde3; border-radius: 6px; box-sizing: border-box }
figcaption { font-size: 13.5px; margin-bottom: 3px; color: #566070 }
figcaption b { color: #1c2430 }
svg { display: block; width: 100% }
svg.defs { position: absolute; width: 0 }
text { font-size: 12px; fill: #566070 }
text.name { font-weight: 600; text-anchor: middle; paint-order: stroke; stroke: #fff; stroke-width: 3px }
text.end { font-size: 16px; font-weight: 700; fill: #fff; text-anchor: middle }
text.scale { font-size: 19px; fill: #1c2430; paint-order: stroke; stroke: #fff; stroke-width: 4px }
.line { fill: none; stroke-linecap: round; stroke-linejoin: round }
.best { stroke-width: 2.4 }
.mean { stroke-width: 1.4; stroke-dasharray: 3 4 }
.grid { stroke: #e6e9ed }
.zero { stroke: #1c2430 }
.key { white-space: nowrap; margin-right: 8px }
.key i { display: inline-block; width: 10px; height: 10px; border-radius: 2px; margin-right: 5px }
table { border-collapse: collapse; width: 100%; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 0 3px 8px; text-align: right; border-bottom: 1px solid #e6e9ed }
td { white-space: nowrap }
th { vertical-align: bottom }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
footer { margin-top: 22px; font-size: 13.5px }
`;
