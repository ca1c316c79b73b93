package engine

import "testing"

func sampleGames(b *testing.B, name string) (games []Game) {
	for _, v := range vectors(b, name) {
		games = append(games, gameAfter(b, v.DFEN, ""))
	}
	return games
}

// benchmarkActions times a roll and its first actions, as a room needs them.
func benchmarkActions(b *testing.B, games ...Game) {
	buffer := make([]Action, 0, 256)
	for i := 0; b.Loop(); i++ {
		rolled := &games[i%len(games)]
		game := Game{board: rolled.board, move: rolled.move}
		game.startTurn(rolled.roll)
		game.Actions(buffer)
	}
}

func BenchmarkActions(b *testing.B) { benchmarkActions(b, sampleGames(b, "turns.jsonl")...) }

func BenchmarkActionsNineQueens(b *testing.B) { benchmarkActions(b, gameAfter(b, nineQueens, "")) }

func BenchmarkTurns(b *testing.B) {
	games, turns := sampleGames(b, "turns.jsonl"), 0
	for i := 0; b.Loop(); i++ {
		for range games[i%len(games)].Turns() {
			turns++
		}
	}
	b.ReportMetric(float64(turns)/1e6/b.Elapsed().Seconds(), "Mturns/s")
}

func BenchmarkDanger(b *testing.B) {
	games := sampleGames(b, "danger.jsonl")
	for i := 0; b.Loop(); i++ {
		game := &games[i%len(games)]
		game.Danger(game.Mover())
	}
}

func BenchmarkKingCapture(b *testing.B) {
	games := sampleGames(b, "turns.jsonl")
	for i := 0; b.Loop(); i++ {
		games[i%len(games)].KingCapture()
	}
}
