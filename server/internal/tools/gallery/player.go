package main

import (
	"math"
	"strconv"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/pictures"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// The players. Eve only watches.
const ann, bob, eve = "ann", "bob", "eve"

const (
	code       = "888888"
	listLength = ui.RowsPerPage + 2
)

var (
	now        = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	tomorrow   = now.AddDate(0, 0, 1).UnixMilli()
	widestName = strings.Repeat("W", 24)
	topRating  = &stored.Rating{Value: 2888, Deviation: 300}
	slowClock  = &pb.TimeControl{InitialSeconds: 3 * 60 * 60, IncrementSeconds: 60}
	site       = &ui.Site{BaseURL: "https://games.example.org/rollroom", Variants: variants.Shipped(), About: about}
	about      = ui.About{
		Version: "v0.0.0-20261229053320-0123456789ab+dirty", Operator: prose(60), Contact: prose(60),
		PrivacyURL: "https://example.org/" + strings.Repeat("privacy/", 12),
	}
)

// prose returns words of a length in all.
func prose(length int) string { return strings.Repeat("Some Wordy Words ", length)[:length] }

func occupant(player string) *stored.Occupant {
	return &stored.Occupant{Device: player, Name: widestName, Picture: pictures.Of(player, ""), Rating: topRating}
}

func gameID(number int) string { return strings.Repeat("w", 20) + strconv.Itoa(10+number) }

// fullViewer returns a player who has some of everything.
func fullViewer(player string) ui.Viewer {
	profile := &stored.Profile{
		Name: widestName, Settings: &stored.Settings{}, Rating: topRating, Game: gameID(0),
		Invite:   &stored.Invite{Game: gameID(1), From: widestName, ExpiresUnixMs: tomorrow},
		Ban:      &stored.Ban{Reason: prose(200), UntilUnixMs: now.UnixMilli()}, // it has run out, so other screens open
		Review:   &stored.OpenReview{Game: gameID(40), Code: code, Of: gameID(0)},
		Practice: &stored.Practice{Mistakes: []*stored.Mistake{{Game: gameID(0), Turn: 1}, {Game: gameID(0), Turn: 3}}, PuzzleDay: stored.Day(now)},
	}
	for i := range listLength {
		profile.History = append(profile.History, finished(i))
		profile.Imports = append(profile.Imports, &stored.Import{Id: gameID(50 + i), White: widestName, Black: widestName, ExpiresUnixMs: tomorrow, SentUnixMs: 1, Result: "1-0"})
	}
	addCareer(profile)
	addFriends(profile, player)
	for i := range stored.MaxDevices - 1 {
		profile.Devices = append(profile.Devices, "device"+strconv.Itoa(i))
	}
	profile.RecoveryHash = "hash"
	return ui.Viewer{Player: player, Profile: profile, Device: profile.Devices[0], Others: stored.MaxPlayers - 2, Phones: []*stored.Phone{{Id: "phone", ExpiresUnixMs: tomorrow}}}
}

// addCareer gives a player thousands of games, over which the rating has risen unevenly.
func addCareer(profile *stored.Profile) {
	const games = 6000
	profile.EarlierGames = &stored.Tally{Wins: 28888, Draws: 1888, Losses: 18888}
	profile.Ladder = &stored.Ladder{Beaten: []string{"careful", "eager", "easy", "expert", "hard", "hasty", "master", "sleepy"}, Height: 5}
	profile.RatingTrail = &stored.RatingTrail{Samples: []int32{1500}, Stride: 1}
	for i := range games {
		profile.RatingTrail.Add(int32(1500 + 1400*math.Sqrt(float64(i)/games) + 90*math.Sin(float64(i)/190)))
	}
}

// finished returns games of different kinds for different numbers.
func finished(number int) *stored.Finished {
	game := &stored.Finished{
		Game: gameID(number), UnixMs: now.Add(-119 * time.Minute).UnixMilli(), Mode: pb.Mode_MODE_ONLINE, Side: games.White,
		Opponent: occupant(strconv.Itoa(number)), RatingChange: new(int32(-188)), Discount: stored.Discount_DISCOUNT_REPEAT, Points: 64,
		Result: &pb.Result{Winner: games.Black, Ending: pb.Ending_ENDING_DOUBLE_DECLINED},
	}
	switch number {
	case 1:
		game.Variant, game.Result = site.Variants[0].GetName(), &pb.Result{Ending: pb.Ending_ENDING_RESIGNED}
	case 2:
		game.Mode, game.RatingChange = pb.Mode_MODE_HOT_SEAT, nil
	}
	return game
}

// supplyFeeds stands in for the session.
func supplyFeeds(c *ui.Context) {
	var leaders []*stored.Occupant
	var live []stage.Glance
	for i := range listLength {
		leaders = append(leaders, occupant([]string{ann, bob}[min(i, 1)]+strings.Repeat("x", i)))
		game := stage.Summary{Draft: online(ratedSetup("")), ID: gameID(i), Audience: 888, Turn: 188}
		live = append(live, stage.Glance{Summary: game, Board: fullWall.Places[0].Board})
	}
	supplyTournaments(c)
	supplyCounts(c)
	ui.Write(c, ui.Leaders{}, leaders)
	ui.Write(c, ui.LiveGames{}, live)
	supplyWalls(c)
	ui.Write(c, ui.PairingSecret{}, strings.Repeat("W", 48))
	ui.Write(c, ui.UploadCode{}, code)
	ui.Write(c, ui.Household{}, leaders[:c.Others+1])
	ui.Write(c, ui.DeviceVisits{}, map[string]uint32{"device1": 20_000, "device2": 30_000})
	ui.Write(c, ui.LinkCode{}, strings.Repeat("8", stored.LinkDigits))
	ui.Write(c, ui.NewRecoveryCode{}, strings.Repeat("8", stored.RecoveryDigits))
	ui.Write(c, ui.FriendCode{}, code)
	ui.Write(c, ui.FriendsOnline{}, map[string]string{"friend0": "", "friend1": gameID(0)})
	ui.Write(c, ui.DownloadSecret{}, strings.Repeat("W", 26))
	ui.Write(c, ui.Guests{}, []ui.Guest{{Occupant: occupant(bob), Games: 49}, {Occupant: occupant(eve), Games: 1}})
}
