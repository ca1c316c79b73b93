package screens

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

var now = time.Date(2026, 1, 9, 0, 0, 0, 0, time.UTC)

func showing(profile *stored.Profile, stack ...ui.Screen) *ui.Context {
	profile.Settings = cmp.Or(profile.Settings, &stored.Settings{})
	c := &ui.Context{Viewer: ui.Viewer{Player: "ann", Profile: profile}, Site: &ui.Site{Variants: variants.Shipped()}, Now: now}
	for _, screen := range slices.Concat([]ui.Screen{Home{}}, stack) {
		c.Open(screen)
	}
	return c
}

func page(c *ui.Context) ui.Page { return c.Stack.Top().Screen.Page(c) }

func row(t *testing.T, c *ui.Context, id string) ui.Row {
	t.Helper()
	for _, r := range page(c).Rows {
		if r.ID() == id {
			return r
		}
	}
	t.Fatalf("%s has no row %s", c.Stack.Top().Kind.Name, id)
	return ui.Row{}
}

func labels(p ui.Page) (all []string) {
	for _, r := range p.Rows {
		all = append(all, r.Label.String())
	}
	return all
}

func TestTheFamiliesOfTextsKeepTheirReleasedIDs(t *testing.T) {
	c := showing(&stored.Profile{}, Quick{})
	for _, id := range []string{"quick.3+2", "quick.5+3", "quick.10+10"} {
		row(t, c, id)
	}
	_, queen := wordOption(nil, "queen")
	_, ox := wordOption([]*pb.PieceName{{Name: "Forest Ox"}}, "forest ox")
	if got := fmt.Sprint(queen.ID(), "=", queen, " ", ox.ID(), "=", ox); got != "promote.queen=Queen promote.forest ox=Forest Ox" {
		t.Error(got)
	}
}

func TestAnInvitationShowsUntilItExpires(t *testing.T) {
	c := showing(&stored.Profile{Invite: &stored.Invite{Game: "g", From: "Bob", ExpiresUnixMs: now.UnixMilli() + 1}})
	if effect := row(t, c, "home.invite").Choose(c); effect != (ui.Join{Game: "g"}) {
		t.Errorf("the effect is %#v", effect)
	}
	if c.Now = now.Add(time.Millisecond); slices.Contains(labels(page(c)), "Play Bob") {
		t.Error("it is still there")
	}
}

func TestARowThatLendsItsPlaceDoesNotLeaveTheFocusOnAnInvitation(t *testing.T) {
	for saved, rows := range map[string][2]string{"": {"home.hot_seat", "home.friend"}, "game": {"home.watch", "home.explore"}} {
		c := showing(&stored.Profile{Game: saved})
		c.Stack.Top().Row = rows[0]
		if c.Follow(); c.Stack.Top().Row != rows[0] {
			t.Errorf("the focus left %s for nothing", rows[0])
		}
		c.Profile.Invite = &stored.Invite{Game: "g", From: "Bob", ExpiresUnixMs: now.UnixMilli() + 1}
		c.Follow()
		row(t, c, c.Stack.Top().Row).Choose(c)
		row(t, c, rows[0])
		if c.Stack[0].Row != rows[1] {
			t.Errorf("the focus went from %s to %s", rows[0], c.Stack[0].Row)
		}
	}
}

func TestRecentOpponentsAreListedOnceAndCanBeInvited(t *testing.T) {
	against := func(game, name string, mode pb.Mode) *stored.Finished {
		return &stored.Finished{Game: game, Mode: mode, Opponent: &stored.Occupant{Device: strings.ToLower(name), Name: name}}
	}
	c := showing(&stored.Profile{History: []*stored.Finished{
		against("4", "Bob", pb.Mode_MODE_ONLINE), against("3", "Bot", pb.Mode_MODE_BOT), against("2", "Cy", pb.Mode_MODE_ONLINE), against("1", "Bob", pb.Mode_MODE_ONLINE),
	}}, Recent{})
	if got := labels(page(c)); !slices.Equal(got, []string{"Bob", "Cy"}) {
		t.Fatal(got)
	}
	row(t, c, "2").Choose(c)
	if create := row(t, c, "new_game.start").Choose(c).(ui.Create); create.Invite != "cy" {
		t.Errorf("%q is invited", create.Invite)
	}
}

func TestAVariantsBotGameHasNoCube(t *testing.T) {
	variant := variants.Shipped()[0]
	c := showing(&stored.Profile{Settings: &stored.Settings{Setup: &stored.Setup{Doubling: true}}}, Variant{ID: variant.GetId()}, Bots{})
	if setup := row(t, c, "bot.easy").Choose(c).(ui.Create).Setup; setup.GetDoubling() || setup.GetVariant().GetId() != variant.GetId() {
		t.Errorf("the setup is {%v}", setup)
	}
}

func TestASettingWrapsRoundAndChangesNothingElse(t *testing.T) {
	c := showing(&stored.Profile{}, Looks{})
	saved := &stored.Profile{Settings: &stored.Settings{AutoRoll: true}}
	row(t, c, "setting.palette").Step(-1)(c).(ui.Save).Change(saved)
	if settings := saved.GetSettings(); settings.GetStyle().GetPalette() != pb.Palette_PALETTE_HIGH_CONTRAST || !settings.GetAutoRoll() {
		t.Errorf("saved {%v}", settings)
	}
}

func TestTheLeaderboardShowsItsFeed(t *testing.T) {
	c := showing(&stored.Profile{}, Leaders{})
	ui.Write(c, ui.Leaders{}, []*stored.Occupant{{Device: "bob", Name: "Bob"}, {Device: "ann", Name: "Ann"}})
	if got := labels(page(c)); !slices.Equal(got, []string{"1. Bob", "2. Ann (you)"}) {
		t.Error(got)
	}
}

func TestTheUploadScreenGivesWayOnlyToANewImport(t *testing.T) {
	c := showing(&stored.Profile{Imports: []*stored.Import{{Id: "old"}}}, Trainer{})
	row(t, c, "trainer.upload").Choose(c)
	if c.Follow(); !ui.IsTop[Upload](c.Stack) {
		t.Fatal("it closed for nothing")
	}
	c.Profile = &stored.Profile{Imports: []*stored.Import{{Id: "new"}, {Id: "old"}}}
	if c.Follow(); c.Stack.Top().Screen != (Import{ID: "new"}) {
		t.Errorf("on %#v", c.Stack.Top().Screen)
	}
}

func TestEveryPageOfTheRulesHasWords(t *testing.T) {
	for topic := range ruleTopics {
		if p := page(showing(&stored.Profile{}, Rules{topic})); len(p.Body) < 2 || p.Title.IsZero() {
			t.Errorf("topic %d: %v", topic, p.Body)
		}
	}
}

func TestAgesReadNaturally(t *testing.T) {
	c := showing(&stored.Profile{})
	for age, want := range map[time.Duration]string{time.Minute: "Just now", 119 * time.Minute: "119 minutes ago", 2 * time.Hour: "2 hours ago", 72 * time.Hour: "3 days ago"} {
		if got := ago(c, now.Add(-age).UnixMilli()).String(); got != want {
			t.Errorf("%v reads %q", age, got)
		}
	}
}

func TestACapturedRoyalIsCalledByItsName(t *testing.T) {
	table := &pb.Table{
		Variant:     "Empire",
		Board:       &pb.Board{Pieces: []*pb.PieceName{{Letter: "P", Name: "Pawn"}, {Letter: "E", Name: "Emperor"}}},
		LastActions: []*pb.Action{{Captures: []*pb.Capture{{Piece: "e"}}}},
	}
	result := &pb.Result{Winner: pb.Side_SIDE_WHITE, Ending: pb.Ending_ENDING_KING_CAPTURED}
	if got := cause(result, fallenRoyal(table)).String(); got != "Black's emperor was captured." {
		t.Error(got)
	}
}
