// The parts of the API's answers that the console reads. /api/v1/openapi.json describes them whole.

export interface Load {
  sockets: number;
  playersOnline: number;
  games: number;
  keyLatency?: { keys: number; p50Ms: number; p99Ms: number };
}

export interface NodeStatus {
  id: string;
  state: "ready" | "unready" | "stopping" | "silent" | "release-1";
  version?: string;
  load?: Load;
}

export interface Backlog {
  state: "on" | "off" | "unknown";
  waiting: number;
}

export interface Status {
  url?: string;
  total: Load;
  nodes: NodeStatus[];
  webhooks: Backlog;
  archive: Backlog;
}

export interface Participant {
  id?: string;
  name: string;
  picture?: string;
  rating?: number;
  provisional?: boolean;
  bot?: string;
}

export interface Game {
  id: string;
  white: Participant;
  black: Participant;
  variant?: string;
  timeControl?: { initialSeconds: number; incrementSeconds: number };
  rated: boolean;
  listed: boolean;
}

export interface LiveGame extends Game {
  turn: number;
  spectators: number;
}

export interface FinishedGame extends Game {
  result: string;
  endedAt: string;
}

export interface Named {
  id: string;
  name: string;
}

export interface Player extends Named {
  picture?: string;
  rating: number;
  provisional: boolean;
  lastSeen: string;
  game?: string;
  ban?: { reason: string; until: string };
  record?: { wins: number; draws: number; losses: number };
}

export interface Report {
  id: string;
  at: string;
  player: string;
  name: string;
  reason: string;
  game?: string;
  reporter?: string;
  closed: boolean;
}

export interface Act {
  at: string;
  act: string;
  detail?: string;
  until?: string;
}

export interface Announcement {
  message?: string;
  until?: string;
}

/** A page of a list, whose items are under the name `Field`. */
export type ListPage<Field extends string, Item> = Record<Field, Item[]> & { next?: string; partial?: boolean };
