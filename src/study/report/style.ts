export const STYLE = `
:root { color-scheme: light dark; --ink: #1d2430; --soft: #566070; --rule: #dde1e7; --paper: #fff; --good: #17753f; --bad: #b3261e; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ee; --soft: #a2abb9; --rule: #343b46; --paper: #14181e; --good: #6fd394; --bad: #ff9a8f; }
}
body { margin: 0 auto; padding: 1.5rem 1rem 4rem; max-width: 64rem; font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); }
h1 { font-size: 1.7rem; line-height: 1.2; overflow-wrap: anywhere; }
h2 { margin: 2.4rem 0 0.3rem; font-size: 1.25rem; }
p, li { max-width: 50rem; overflow-wrap: anywhere; }
p { margin: 0.4rem 0 0.8rem; }
small, .legend { color: var(--soft); font-weight: 400; }
small { display: block; font-size: 0.8rem; }
summary { margin: 0.6rem 0; cursor: pointer; font-weight: 600; }
.scroll { overflow-x: auto; margin-bottom: 1rem; }
table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
thead th { vertical-align: bottom; border-bottom-width: 2px; }
tbody th { font-weight: 500; white-space: nowrap; }
.figures td, .figures thead th + th { text-align: right; }
.figures td { white-space: nowrap; }
.upright { writing-mode: vertical-rl; rotate: 180deg; white-space: nowrap; }
.best { font-weight: 700; }
.holds { color: var(--good); font-weight: 600; }
.reversed { color: var(--bad); font-weight: 600; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); gap: 1rem 2rem; margin-bottom: 1rem; }
figure { margin: 0; break-inside: avoid; }
figcaption { font-weight: 600; font-size: 0.95rem; }
svg text { font-size: 12.5px; fill: var(--ink); }
svg .tick { fill: var(--soft); font-size: 11.5px; }
.grid { stroke: var(--rule); }
circle { fill: currentColor; stroke: var(--paper); }
polygon { fill: currentColor; opacity: 0.15; }
.stroke, .leader { fill: none; stroke: currentColor; stroke-width: 2; }
.leader { stroke-width: 0.7; opacity: 0.5; }
.parser { color: #2b7bd6; } .classifier { color: #d9730d; } .baseline { color: #7c8694; } .llm { color: #a254c9; }
`;
