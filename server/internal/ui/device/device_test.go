package device

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func TestARowThatAppearsDoesNotMoveTheFocus(t *testing.T) {
	r := newRig(t)
	r.press(pb.Button_BUTTON_DOWN)
	viewer := r.Viewer()
	viewer.Profile = &stored.Profile{Game: "game"}
	r.SetViewer(viewer, r.now)
	if rows := r.view().GetScreen().GetRows(); rows[0].GetLabel().GetId() != "home.resume" || r.focused() != "home.friend" {
		t.Errorf("the focus is on %s among %v", r.focused(), rows)
	}
}

func TestFeedsFollowTheOpenScreens(t *testing.T) {
	r := newRig(t)
	expect := func(want ...ui.Feed) {
		t.Helper()
		if !slices.Equal(r.Feeds(), want) {
			t.Fatalf("the feeds are %#v, want %#v", r.Feeds(), want)
		}
	}
	expect(ui.NextTournament{}, ui.Crowd{})
	r.choose("home.watch")
	expect(ui.LiveGames{})
	r.choose("watch.tv")
	r.Enter(match(t, annWins), stage.Focus{}, false, r.now)
	expect(ui.BestGame{})
	r.Leave(r.now)
	r.expect("channel")
	r.choose("channel.leave")
	expect(ui.NextTournament{}, ui.Crowd{})
}

func TestARefusedCodeIsClearedButADelayedOneIsKept(t *testing.T) {
	for refusal, want := range map[error]string{text.ErrNoGame: "", text.ErrPaused: "55555"} {
		r := newRig(t)
		r.choose("home.friend", "friend.join")
		effect := r.press(slices.Repeat([]pb.Button{pb.Button_BUTTON_OK}, 6)...)
		if effect != (ui.Join{Code: "555555"}) {
			t.Fatalf("the effect is %#v", effect)
		}
		_ = r.Done(r.Own(), effect, refusal, r.now)
		if screen := r.view().GetScreen(); screen.GetTyped().GetText() != want || screen.GetNotice().GetText() != refusal.Error() {
			t.Errorf("after %q: {%v}", refusal, screen)
		}
	}
}

func TestAScreenThatOpensByItselfTakesNoKeyMeantForAnother(t *testing.T) {
	r := newRig(t)
	r.Enter(match(t), stage.Focus{}, true, r.now)
	late := keyInput(pb.Button_BUTTON_BACK)
	late.Screen = r.view().GetScreen().GetId()
	r.Show(match(t, annWins), stage.Focus{}, r.now)
	for _, input := range []*pb.Input{late, keyInput(pb.Button_BUTTON_OK)} {
		if _, err := r.send(input); !errors.Is(err, text.ErrStale) {
			t.Errorf("{%v} got %v", input, err)
		}
	}
	r.now = r.now.Add(time.Second)
	r.choose("result.home")
	r.expect("home")
}

func TestABookmarkReopensTheSameScreens(t *testing.T) {
	r := newRig(t)
	r.choose("home.explore", "more.rules", "rules.next", "rules.next")
	restored := newRig(t)
	restored.Restore(ReadBookmark(r.Bookmark()), nil, stage.Focus{})
	if got, want := restored.view(), r.view(); !proto.Equal(got, want) || got.GetScreen().GetPage().GetNumber() != 3 {
		t.Errorf("got {%v}, want {%v}", got, want)
	}
}

// Whatever a bookmark says, each screen opens only in its place, and can be drawn and worked there.
func TestEveryScreenSurvivesAForgedBookmark(t *testing.T) {
	notNow := []string{"home", "offer", "proposal", "banned", "confirm_link", "who"} // one is open already, and the rest have nothing to ask
	reviewed := *match(t)
	reviewed.Study = &studyOfWhite
	for place, scene := range map[ui.Place]*stage.Scene{ui.InMenus: nil, ui.OverMatch: match(t, annWins), ui.OverReview: &reviewed} {
		for _, kind := range ui.Kinds() {
			bookmark := &stored.Bookmark{ResultShown: true, Layers: []*stored.Layer{{Name: "home"}}}
			if scene != nil {
				bookmark.Layers = append(bookmark.Layers, &stored.Layer{Name: "board"})
			}
			below := len(bookmark.Layers)
			bookmark.Layers = append(bookmark.Layers, &stored.Layer{Name: kind.Name, Subject: "nonsense", Row: "none", Page: math.MaxUint32})
			r := newRig(t)
			r.Restore(ReadBookmark(encode(bookmark)), scene, stage.Focus{})
			want := kind.Place&place != 0 && !slices.Contains(notNow, kind.Name)
			if opened := len(r.c.Stack) > below; opened != want {
				t.Errorf("%s at place %d: opened is %v", kind.Name, place, opened)
			}
			if screen := r.view().GetScreen(); screen.GetTitle().GetText() == "" || len(screen.GetHints()) == 0 {
				t.Errorf("%s is drawn as {%v}", kind.Name, screen)
			}
			r.press(pb.Button_BUTTON_DOWN, pb.Button_BUTTON_RIGHT, pb.Button_BUTTON_OK)
		}
	}
}

var studyOfWhite = review.Study{Subject: games.White, Turns: []review.TurnNote{{Number: 1, Dice: "PPN", Loss: 9}}, Analysed: true}

func TestACursorKeyAllocatesNothing(t *testing.T) {
	r := newRig(t)
	r.Enter(match(t), stage.Focus{}, true, r.now)
	input := keyInput(pb.Button_BUTTON_LEFT)
	if effect, _ := r.send(input); effect.(*stage.Command).Verb != stage.Arrow {
		t.Fatalf("the effect is %#v", effect)
	}
	if allocations := testing.AllocsPerRun(10, func() {
		effect, err := r.Input(r.Own(), input, r.now)
		_ = r.Done(r.Own(), effect, err, r.now)
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
