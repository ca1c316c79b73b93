package node_test

import (
	"fmt"
	"strings"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// takeSlots leaves a kind of code no free slot from first up to end.
func takeSlots(t *testing.T, s *server, kind string, first, end int) {
	for slot := first; slot < end; slot++ {
		_ = s.Store.Swap(t.Context(), fmt.Sprintf("slot/%s/%03d", kind, slot), nil, []byte("taken"), 0) // or a game has it
	}
}

func TestLongCodesAreTypedAndSentLikeShortOnes(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		early, host, guest, fan := a.TV(), a.TV(), b.TV(), c.TV()
		early.Create(&pb.Create{Mode: hotSeat})
		fan.Choose("home.watch", "watch.code")
		equal(t, "six wrong digits on a small server", fan.Type("899999"), noGame)
		equal(t, "what is left of them", fan.Screen().GetTyped().GetText(), "")

		takeSlots(t, a, "code", 0, 800)
		host.Create(&pb.Create{Mode: online})
		code := host.Screen().GetInvitation().GetCode()
		equal(t, "the length of the code", len(code), 9)
		equal(t, "the link has it", strings.HasSuffix(host.Screen().GetInvitation().GetUrl(), code), true)
		guest.Choose("home.friend", "friend.join")
		equal(t, "its first seven digits", guest.Type(code[:7]), accepted)
		guest.Expect("join", code[:3]+" "+code[3:6])
		equal(t, "the boxes", fmt.Sprint(guest.Screen().GetTyped().GetText(), "/", guest.Screen().GetTyped().GetLength()), code[6:7]+"/3")
		guest.Press(back, back)
		guest.ResumeOn(c)
		equal(t, "the rest, after deleting two", guest.Type(code[5:]), accepted)
		equal(t, "seats", len(guest.View().GetSeats()), 1)

		equal(t, "twelve wrong digits", fan.Type("999999999999"), noGame)
		equal(t, "what is left of them", fan.Screen().GetTyped().GetLength(), 6)
		equal(t, "six right digits", b.TV().Watch(early.Table().GetCode()), accepted)
		equal(t, "a request with the start of a code", b.TV().Join(code[:6]), noGame)
		equal(t, "a request with a long one", b.TV().Watch(guest.Table().GetCode()), accepted)
	})
}

func TestAFriendCodeCanHaveTwelveDigits(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		takeSlots(t, s, "friend", 0, 800)
		takeSlots(t, s, "friend", 800_000, 900_000)
		ann, bob := s.TV(), s.TV()
		ann.Choose("home.friend", "friend.friends", "friends.add")
		code := strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, ann.Screen().GetTitle().GetText())
		equal(t, "its length", len(code), 12)
		bob.Choose("home.friend", "friend.friends", "friends.add", "add_friend.enter")
		equal(t, "typing it", bob.Type(code), accepted)
		bob.Expect("friends")
	})
}
