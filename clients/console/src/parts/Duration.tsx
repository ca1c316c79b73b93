import type { ReactNode } from "react";

export const HOUR = 3600;
export const DAY = 24 * HOUR;

interface Props {
  label: string;
  /** Each is a wording and its seconds. */
  choices: [string, number][];
  seconds: number;
  onChange: (seconds: number) => void;
}

export function Duration({ label, choices, seconds, onChange }: Props): ReactNode {
  return (
    <label>
      {label}
      <select value={seconds} onChange={(e) => onChange(Number(e.target.value))}>
        {choices.map(([wording, value]) => (
          <option key={value} value={value}>
            {wording}
          </option>
        ))}
      </select>
    </label>
  );
}
