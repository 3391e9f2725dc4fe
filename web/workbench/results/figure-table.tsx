import type { JSX } from "preact";

interface FigureTableProps {
  label: string;
  headings?: readonly string[];
  /** Each starts with its name. */
  rows?: readonly string[][];
}

export function FigureTable({ label, headings, rows }: FigureTableProps): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="results-scroll" tabIndex={0} aria-label={label}>
      <table>
        <thead>
          <tr>
            {headings?.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows?.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
