package node_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// wallLag is the most by which a wall is behind.
const wallLag = 2 * time.Second

// gameOf starts a game whose room is on s, and whose White has a name.
func gameOf(t *testing.T, s *server, name string, game *pb.Create) (white, black *tv) {
	t.Helper()
	white, black = called(t, s, name), s.TV()
	startBetween(t, white, black, game)
	return white, black
}

func startBetween(t *testing.T, white, black *tv, game *pb.Create) {
	t.Helper()
	game.Mode, game.Side = online, whiteSide
	equal(t, "create", white.Create(game), accepted)
	equal(t, "join", black.Join(white.Table().GetCode()), accepted)
}

func openWall(s *server) *tv {
	viewer := s.TV()
	viewer.Choose("home.watch", "watch.wall")
	return viewer
}

// onWall returns White's name and any result for each place, or a dash for a vacant one.
func onWall(viewer *tv) string {
	var places []string
	for _, row := range viewer.Screen().GetRows() {
		place := "-"
		if names := row.GetLabel().GetArgs(); len(names) > 0 {
			place = strings.TrimSpace(names[0] + " " + row.GetValue().GetText())
		}
		places = append(places, place)
	}
	return strings.Join(places, ", ")
}

// unpacked reads a small board as docs/protocol.md says, into the rows of a table's board.
func unpacked(board *pb.SmallBoard) string {
	var rows strings.Builder
	letters := board.GetLetters()
	for square := range int(board.GetFiles() * board.GetRanks()) {
		if square > 0 && square%int(board.GetFiles()) == 0 {
			rows.WriteByte('/')
		}
		if board.GetOccupied()[square/8]&(0x80>>(square%8)) == 0 {
			rows.WriteByte('.')
		} else {
			rows.WriteByte(letters[0])
			letters = letters[1:]
		}
	}
	return rows.String()
}

func smallBoard(viewer *tv, place int) *pb.SmallBoard {
	return viewer.Screen().GetRows()[place].GetBoard()
}

func boardsOn(viewer *tv) int {
	return len(slices.DeleteFunc(slices.Clone(viewer.Screen().GetRows()), func(r *pb.Row) bool { return r.GetBoard() == nil }))
}

func TestAWallKeepsItsPlacesAndShowsAResultBeforeTheNextGame(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		viewer := openWall(c)
		gameOf(t, a, "Private", &pb.Create{})
		wait(wallLag)
		viewer.Expect("wall", "wall.none")
		var whites, blacks []*tv
		for i, name := range []string{"Ann", "Bob", "Cyd", "Dee"} {
			white, black := gameOf(t, []*server{a, b, c}[i%3], name, &pb.Create{Listed: true, Dfen: threePawns})
			whites, blacks = append(whites, white), append(blacks, black)
			wait(wallLag)
		}
		equal(t, "the wall", onWall(viewer), "Ann, Bob, Cyd, Dee, -, -")

		whites[1].Move("a2a3", "b2b3", "e2e4")
		wait(wallLag)
		equal(t, "the position", unpacked(smallBoard(viewer, 1)), boardOf(whites[1]))
		equal(t, "the last move", fmt.Sprintf("%d", smallBoard(viewer, 1).GetMoved()), "[52 36]")
		equal(t, "the audience", whites[1].Table().GetAudience(), 0)

		viewer.Press(down, ok)
		equal(t, "the game", viewer.Table().GetGame(), whites[3].Table().GetGame())
		viewer.Press(ok)
		viewer.Choose("menu.flip")
		wait(wallLag)
		viewer.Press(back)
		equal(t, "the wall after Back", onWall(viewer), "Ann, Bob, Cyd, Dee, -, -")
		equal(t, "the focus", viewer.Screen().GetFocusedRow(), 3)

		playQuietly(blacks[1])
		resign(blacks[1])
		resign(whites[0])
		wait(wallLag)
		equal(t, "results", onWall(viewer), "Ann 0–1, Bob 1–0, Cyd, Dee, -, -")
		wait(5 * time.Second)
		equal(t, "after the results", onWall(viewer), "-, -, Cyd, Dee, -, -")
		gameOf(t, a, "Eve", &pb.Create{Listed: true})
		wait(wallLag)
		equal(t, "with a new game", onWall(viewer), "Eve, -, Cyd, Dee, -, -")
	})
}

func TestAWallOutlastsAKill(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := gameOf(t, a, "Ann", &pb.Create{Listed: true, Dfen: threePawns})
		viewer := openWall(c)
		gameOf(t, b, "Bob", &pb.Create{Listed: true, Dfen: threePawns})
		wait(wallLag)

		a.Crash()
		wait(4 * time.Second)
		equal(t, "while its room moves", onWall(viewer), "Ann, Bob, -")
		white.ResumeOn(b)
		black.ResumeOn(b)
		white.Move("e2e4")
		wait(wallLag)
		equal(t, "the position", unpacked(smallBoard(viewer, 0)), boardOf(white))

		viewer.Press(right, ok)
		c.Crash()
		viewer.ResumeOn(b)
		wait(4 * time.Second)
		white.ResumeOn(b) // their room may have been adopted by the node that died
		black.ResumeOn(b)
		viewer.Press(back)
		wait(wallLag)
		viewer.Expect("wall", "Ann", "Bob")
		equal(t, "the focus", viewer.Screen().GetFocusedRow(), 1)
	})
}

func TestAWallsViewersShareOneFetchAndGetNoCursor(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		white, _ := gameOf(t, a, "Ann", &pb.Create{Listed: true, Dfen: threePawns})
		traffic := func() int64 {
			wait(wallLag)
			before := a.Bus.Bytes.Load()
			wait(5 * time.Second)
			return a.Bus.Bytes.Load() - before
		}
		viewer := openWall(b)
		alone := traffic()
		for range 20 {
			openWall(b)
			wait(50 * time.Millisecond)
		}
		if crowd := traffic(); crowd > alone*3/2 {
			t.Fatalf("one viewer took %d bytes, and 21 took %d", alone, crowd)
		}
		frames, sent := len(viewer.Frames()), a.Bus.Bytes.Load()
		white.Press(left, right, left)
		equal(t, "bytes between nodes for cursor keys", a.Bus.Bytes.Load(), sent)
		wait(wallLag)
		equal(t, "frames for cursor keys", len(viewer.Frames()), frames)
	})
}

func TestTheWallOfFriendsHasOnlyTheirPublicGames(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		viewer, ann, bob := a.TV(), called(t, b, "Ann"), called(t, a, "Bob")
		befriend(t, viewer, ann)
		befriend(t, viewer, bob)
		gameOf(t, a, "Stranger", &pb.Create{Listed: true})
		startBetween(t, bob, a.TV(), &pb.Create{})
		viewer.Choose("home.watch", "watch.friends")
		wait(wallLag)
		viewer.Expect("wall", "wall.none")
		startBetween(t, ann, b.TV(), &pb.Create{Listed: true})
		wait(wallLag)
		equal(t, "the wall", onWall(viewer), "Ann, -, -")
	})
}

// The harness fails a test for any frame of 2 KB.
func TestAFullWallFitsInAFrame(t *testing.T) {
	for _, variant := range []string{"", "capablanca"} {
		run(t, func(t *testing.T, s *server) {
			var whites []*tv
			for range 10 {
				white := wordy(t, s)
				startBetween(t, white, wordy(t, s), &pb.Create{Listed: true, Variant: variant})
				whites = append(whites, white)
			}
			viewer := openWall(s)
			equal(t, "rows", len(viewer.Screen().GetRows()), 9)
			equal(t, "the position", unpacked(smallBoard(viewer, 0)), boardOf(whites[0]))
			if variant == "" {
				equal(t, "boards", boardsOn(viewer), 9)
			} else {
				equal(t, "pieces that need a name", len(smallBoard(viewer, 0).GetPieces()), 2)
			}

			for _, white := range whites {
				resign(white)
			}
			wait(wallLag)
			announce(t, s, longestAnnouncement, 0)
			for place := range 9 {
				equal(t, "the focused row has its board", smallBoard(viewer, place) != nil, true)
				viewer.Create(&pb.Create{Mode: hotSeat, Dfen: strings.Repeat("x", 256)}) // adds a notice and an answer
				if viewer.Press(right); place%3 == 2 {
					viewer.Press(down)
				}
			}
		})
	}
}

func TestAWallIsAsLateAsTheBroadcast(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		white, _ := gameOf(t, a, "Ann", &pb.Create{Listed: true, Dfen: threePawns, BroadcastDelaySeconds: 20})
		start := boardOf(white)
		wait(25 * time.Second)
		viewers := []*tv{openWall(a), openWall(b)}
		white.Move("e2e4")
		resign(white)
		wait(19 * time.Second)
		for _, viewer := range viewers {
			equal(t, "the wall", onWall(viewer), "Ann, -, -")
			equal(t, "the position", unpacked(smallBoard(viewer, 0)), start)
		}
		wait(time.Second + wallLag)
		for _, viewer := range viewers {
			equal(t, "the wall after the delay", onWall(viewer), "Ann 0–1, -, -")
			equal(t, "the position after the delay", unpacked(smallBoard(viewer, 0)), boardOf(white))
		}
	})
}

func TestATournamentsWallHasItsGamesBesideItsStandings(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		arena, err := a.Node.Tournaments().Create(t.Context(), tournament.Plan{
			Name: "Club night", Format: stored.TournamentFormat_TOURNAMENT_FORMAT_ARENA, Duration: time.Hour, Setup: &stored.Setup{},
		})
		fine(t, err)
		id := arena.GetHead().GetId()
		for _, name := range []string{"Ann", "Bob", "Cyd", "Dee"} {
			fine(t, a.Node.Tournaments().Join(t.Context(), id, idOf(called(t, a, name))))
		}
		fine(t, a.Node.Tournaments().Start(t.Context(), id, tournament.Operator))
		gameOf(t, a, "Stranger", &pb.Create{Listed: true})
		viewer := b.Connect(&pb.Hello{Token: b.TV().Token(), Resume: bookmarkAt(t, "wall", id)})
		wait(2 * wallLag)
		viewer.Expect("wall", "Club night")
		equal(t, "boards", boardsOn(viewer), 2)
		equal(t, "lines of standings", len(viewer.Screen().GetBody()), 4)
	})
}
