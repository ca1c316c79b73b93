-- Ids sort by their bytes, as they do in the store and in a cursor.
CREATE TABLE rollroom_games (
    id       text COLLATE "C" PRIMARY KEY,
    ended_at timestamptz NOT NULL,
    public   boolean NOT NULL,
    aborted  boolean NOT NULL,
    entry    bytea NOT NULL, -- a rollroom.stored.v1.Entry
    log      bytea NOT NULL  -- a rollroom.stored.v1.Log
);
CREATE INDEX rollroom_games_by_end ON rollroom_games (ended_at, id);
CREATE INDEX rollroom_games_public ON rollroom_games (ended_at, id) WHERE public;

-- A row for each player of a game. It repeats what a list selects by, so that a page is one range of an index.
CREATE TABLE rollroom_seats (
    id       text COLLATE "C" NOT NULL REFERENCES rollroom_games ON DELETE CASCADE,
    player   text COLLATE "C" NOT NULL,
    ended_at timestamptz NOT NULL,
    public   boolean NOT NULL,
    aborted  boolean NOT NULL,
    PRIMARY KEY (id, player)
);
CREATE INDEX rollroom_seats_by_end ON rollroom_seats (player, ended_at, id);
CREATE INDEX rollroom_seats_public ON rollroom_seats (player, ended_at, id) WHERE public;
