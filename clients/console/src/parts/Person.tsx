import type { ReactNode } from "react";
import { FACES, INK } from "../../../firetv/src/art/portraits";
import type { Participant } from "../api/types";
import { playerRoute } from "../route";
import { rating } from "../words";

/** A player's picture, as the TV app draws it. Without one it is their initial. */
export function Portrait({ of: { picture = "", name } }: { of: Participant }): ReactNode {
  const face = Object.hasOwn(FACES, picture) ? FACES[picture] : undefined;
  if (!face) {
    return (
      <span className="portrait" aria-hidden>
        {/[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase()}
      </span>
    );
  }
  return (
    <svg className="portrait" viewBox="0 0 100 100" aria-hidden>
      <circle cx={50} cy={50} r={50} fill={face.ground} />
      <g stroke={INK} strokeWidth={2.6} strokeLinejoin="round" strokeLinecap="round">
        {face.parts.map(([path, colour]) => (
          <path key={path} d={path} fill={colour} />
        ))}
        {face.marks.map(([path, colour]) => (
          <path key={path} d={path} fill={colour} stroke="none" />
        ))}
        <path d={face.lines} fill="none" />
      </g>
    </svg>
  );
}

/** A picture, a name that leads to the player, and a rating. */
export function Person({ of }: { of: Participant }): ReactNode {
  const name = <bdi>{of.name || "Nobody"}</bdi>;
  return (
    <span className="person">
      <Portrait of={of} />
      {of.id ? <a href={playerRoute(of.id)}>{name}</a> : name}
      <span className="quiet">{rating(of)}</span>
    </span>
  );
}
