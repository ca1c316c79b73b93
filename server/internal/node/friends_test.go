package node_test

import (
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

const tooOften = pb.Reason_REASON_TOO_FAST

func called(t *testing.T, s *server, name string) *tv {
	t.Helper()
	device := s.TV()
	equal(t, "naming", device.Configure(&pb.Configure{Name: &name}), accepted)
	return device
}

func backHome(devices ...*tv) {
	for _, device := range devices {
		for device.Screen().GetName() != "home" {
			device.Press(back)
		}
	}
}

func openFriends(device *tv) {
	backHome(device)
	device.Choose("home.friend", "friend.friends")
}

func showFriendCode(device *tv) string {
	openFriends(device)
	device.Choose("friends.add")
	return device.Screen().GetTitle().GetArgs()[0]
}

func enterFriendCode(device *tv, code string) pb.Reason {
	openFriends(device)
	device.Choose("friends.add", "add_friend.enter")
	return device.Type(code)
}

// befriend leaves both at home.
func befriend(t *testing.T, asker, asked *tv) {
	t.Helper()
	equal(t, "the code", enterFriendCode(asker, showFriendCode(asked)), accepted)
	asked.Choose("friends.name", "person.accept")
	backHome(asker, asked)
}

// listed returns the people in sight, each with what is said of them.
func listed(device *tv) string {
	var rows []string
	for _, row := range device.Screen().GetRows() {
		if row.GetLabel().GetId() == "friends.name" {
			rows = append(rows, strings.TrimSpace(row.GetLabel().GetText()+" "+row.GetValue().GetText()))
		}
	}
	return strings.Join(rows, ", ")
}

// challengeFirst presses OK on the first friend.
func challengeFirst(device *tv) {
	openFriends(device)
	device.Choose("friends.name")
}

func focusedRow(device *tv) string {
	return device.Screen().GetRows()[device.Screen().GetFocusedRow()].GetLabel().GetId()
}

// finishedGame returns the players of a game that Black has resigned, on its result.
func finishedGame(t *testing.T, s *server) (white, black *tv) {
	t.Helper()
	white, black = friends(t, s, &pb.Create{})
	playQuietly(white, black)
	resign(black)
	wait(time.Second)
	return white, black
}

func TestAFriendshipByCodeTakesBothConsents(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		wait(time.Second)
		ann, bob := called(t, a, "Ann"), called(t, b, "Bob")
		code := showFriendCode(ann)
		equal(t, "the code", enterFriendCode(bob, code), accepted)
		bob.Expect("friends", "You have asked Ann")
		equal(t, "Bob's list before Ann agrees", listed(bob), "")
		ann.Expect("add_friend", "Bob asks to be your friend")
		equal(t, "Ann's focus", focusedRow(ann), "add_friend.enter")

		ann.Choose("friends.name", "person.accept")
		bob.Expect("friends", "Ann is now your friend")
		equal(t, "Bob's list", listed(bob), "Ann Online")

		openFriends(ann)
		ann.Choose("friends.manage", "friends.name", "person.remove")
		ann.Expect("confirm", "Remove this friend?")
		equal(t, "Bob's list during the question", listed(bob), "Ann Online")
		ann.Choose("confirm.yes")
		ann.Expect("manage_friends", "friends.none")
		equal(t, "Bob's list", listed(bob), "")
	})
}

func TestADeclinedRequestIsNotDeliveredAgain(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, bob := called(t, s, "Ann"), called(t, s, "Bob")
		enterFriendCode(bob, showFriendCode(ann))
		ann.Choose("friends.name", "person.decline")
		openFriends(bob)
		openFriends(ann)
		equal(t, "Ann's list", listed(ann), "")
		equal(t, "Bob has requests to manage", bob.Shows("friends.manage"), false)
	})
}

func TestWrongFriendCodesAreRefusedAndCounted(t *testing.T) {
	servertest.RunLimited(t, node.Limits{GuessesPerMinute: 2}, func(t *testing.T, s *server) {
		ann, bob := s.TV(), s.TV()
		code := showFriendCode(ann)
		ann.Choose("add_friend.enter")
		ann.Type(code)
		ann.Expect("friend_code", "refusal.own_friend_code")

		equal(t, "a wrong code", enterFriendCode(bob, "000000"), noGame)
		bob.Expect("friend_code", "refusal.no_friend_code")
		equal(t, "another", bob.Type("000001"), noGame)
		equal(t, "the right one, too late", bob.Type(code), tooOften)
		wait(21 * time.Minute)
		equal(t, "an expired one", bob.Type(code), noGame)
	})
}

func TestFriendsFromAResultKeepTheirScore(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := finishedGame(t, s)
		white.Choose("person.open", "person.add")
		black.Expect("result", "notice.request_received")
		black.Choose("person.open", "person.accept")
		white.Expect("person", "won 1, lost 0 and drawn 0")

		backHome(black)
		white.Choose("person.challenge")
		black.Choose("home.invite")
		playQuietly(white, black)
		resign(white)
		s.Restart()
		wait(time.Second)
		for _, device := range []*tv{white, black} {
			openFriends(device)
			device.Expect("friends", "won 1, lost 1")
		}
	})
}

func TestPresenceFollowsFriendsAcrossNodes(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		wait(time.Second)
		ann, bob, cy := called(t, a, "Ann"), called(t, b, "Bob"), called(t, c, "Cy")
		befriend(t, bob, ann)
		befriend(t, cy, ann)
		openFriends(ann)
		equal(t, "at first", listed(ann), "Bob Online, Cy Online")

		ann.Focus("friends.name")
		bob.Create(&pb.Create{Mode: hotSeat})
		equal(t, "with Bob in a game", listed(ann), "Cy Online, Bob Playing")
		ann.Press(ok)
		equal(t, "the game that Ann watches", ann.Table().GetGame(), bob.Table().GetGame())
		offer(ann, "menu.leave")

		openFriends(ann)
		cy.Drop()
		equal(t, "with Cy gone", listed(ann), "Bob Playing, Cy Offline")
		cy.ResumeOn(a)
		b.Crash()
		wait(3 * time.Second)
		equal(t, "with Bob's node dead", listed(ann), "Cy Online, Bob Offline")
		b.Restart()
		wait(3 * time.Second)
		equal(t, "with a new node", listed(ann), "Cy Online, Bob Playing")
	})
}

func TestAListShowsNewNamesAndLosesDeletedPlayers(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, bob := called(t, s, "Ann"), called(t, s, "Bob")
		befriend(t, ann, bob)
		bob.Configure(&pb.Configure{Name: new("Robert")})
		openFriends(ann)
		equal(t, "after a renaming", listed(ann), "Robert Online")
		bob.Choose("home.more", "more.forget", "confirm.yes")
		wait(time.Second)
		openFriends(ann)
		equal(t, "after a deletion", listed(ann), "")
	})
}

func TestAChallengeTakesNoPressFromAGameAndCanBeDeclined(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		wait(time.Second)
		ann, bob, rival := called(t, a, "Ann"), called(t, b, "Bob"), b.TV()
		befriend(t, ann, bob)
		bob.Create(&pb.Create{Mode: online})
		rival.Join(bob.Table().GetCode())
		bob.Send(key(ok, pressed))
		openFriends(ann)
		ann.Choose("friends.manage", "friends.name", "person.challenge")
		bob.Expect("board", "Ann invites you")
		equal(t, "the release of a held OK", bob.Send(key(ok, released)), accepted)
		equal(t, "Bob has yet to roll", bob.Table().GetPhase() == pb.Phase_PHASE_ROLL, false)

		bob.Press(servertest.Menu)
		bob.Choose("invitations.open")
		equal(t, "it can be accepted in mid-game", bob.Shows("invitations.accept"), false)
		bob.Choose("invitations.decline")
		bob.Expect("menu", "notice.you_turned_down")
		ann.Expect("result", "Your invitation was declined")
		a.Restart()
		wait(3 * time.Second)
		ann.Resume()
		ann.Expect("result", "Your invitation was declined")
	})
}

func TestSeveralChallengesWaitWithoutMovingTheFocus(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, bob, cy := called(t, s, "Ann"), called(t, s, "Bob"), called(t, s, "Cy")
		befriend(t, bob, ann)
		befriend(t, cy, ann)
		before := focusedRow(ann)
		challengeFirst(bob)
		ann.Expect("home", "Play Bob", "notice.invited")
		wait(time.Second)
		challengeFirst(cy)
		ann.Expect("home", "2 challenges wait")
		equal(t, "the focus", focusedRow(ann), before)

		ann.Choose("invitations.open", "invitations.decline")
		cy.Expect("result", "declined")
		ann.Press(back)
		ann.Focus("home.invite")
		ann.Press(right)
		equal(t, "the row that Right leads to", focusedRow(ann), "invitations.decline")
		ann.Choose("invitations.accept")
		equal(t, "Ann's game", ann.Table().GetGame(), bob.Table().GetGame())
	})
}

func TestChallengesAreLimited(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, bob := s.TV(), s.TV()
		befriend(t, ann, bob)
		for range 5 {
			challengeFirst(ann)
			offer(ann, "menu.leave")
		}
		openFriends(ann)
		ann.Focus("friends.name")
		equal(t, "the sixth", ann.Try(ok), tooOften)
		wait(15 * time.Second)
		equal(t, "a later one", ann.Try(ok), accepted)
	})
}

func TestPhrasesAreShownLimitedAndMuted(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, &pb.Create{})
		fan := c.TV()
		fan.Watch(white.Table().GetGame())
		white.Send(key(ok, pressed))
		offer(black, "phrases.open")
		black.Choose("phrase.good_luck")
		black.Expect("board", "You: Good luck!")
		white.Expect("board", "Your opponent: Good luck!")
		equal(t, "a spectator sees it", fan.Shows("Good luck"), false)
		white.Send(key(ok, released))
		equal(t, "White has yet to roll", white.Table().GetPhase() == pb.Phase_PHASE_ROLL, false)

		offer(black, "phrases.open")
		equal(t, "a second at once", black.Try(ok), tooOften)
		black.Press(back, back)
		resign(black)
		white.Press(right)
		white.Expect("result")
		wait(10 * time.Second)
		black.Press(right, ok)
		white.Expect("result", "Your opponent: Good game!")
		white.Press(right)
		white.Choose("setting.mute_phrases")
		white.Press(back)
		equal(t, "a muted phrase is shown", white.Shows("Good game"), false)

		for range 18 {
			wait(5 * time.Second)
			black.Press(right, ok)
		}
		wait(5 * time.Second)
		black.Press(right)
		black.Try(ok)
		black.Expect("phrases", "refusal.phrase_count")
	})
}

func TestABlockedPlayerReachesNobodyAndIsNotTold(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, pest := finishedGame(t, s)
		told := len(pest.Frames())
		ann.Choose("person.open", "person.block", "confirm.yes")
		ann.Press(back)
		equal(t, "the frames that a block sends to its subject", len(pest.Frames()), told)
		ann.Press(right)
		ann.Expect("result")
		equal(t, "Ann can offer a rematch", ann.Shows("result.rematch"), false)

		pest.Press(right)
		pest.Choose("phrase.oops")
		equal(t, "Ann hears", ann.Shows("Oops"), false)
		pest.Choose("result.rematch", "person.open", "person.add")
		pest.Expect("person", "person.asked")
		ann.Expect("result")
		equal(t, "Ann is asked", ann.Shows("notice.request_received"), false)
		pest.Choose("person.challenge")
		pest.Expect("board", "Your invitation has been sent")
		ann.Press(back)
		equal(t, "Ann is invited", ann.Shows("home.invite"), false)
		offer(pest, "menu.leave")

		ann.Choose("home.friend", "friend.recent", "recent.opponent")
		ann.Try(ok)
		ann.Expect("new_game", "refusal.you_blocked")
		backHome(ann)
		ann.Choose("home.quick", "quick.5+3")
		pest.Choose("home.quick", "quick.5+3")
		wait(time.Minute)
		ann.Expect("seeking")

		openFriends(ann)
		equal(t, "Ann's requests", listed(ann), "")
		ann.Choose("friends.blocked", "friends.name", "person.unblock")
		ann.Expect("blocked", "blocked.none")
		backHome(ann)
		ann.Choose("home.quick", "quick.5+3")
		ann.Expect("board")
	})
}

func TestABlockTakesBackAnOfferOfARematch(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, pest := finishedGame(t, s)
		ann.Choose("result.rematch")
		pest.Expect("offer")
		ann.Choose("person.open", "person.block", "confirm.yes")
		pest.Expect("result", "notice.opponent_left")
	})
}

// The harness fails a test for any frame of 2 KB.
func TestFullListsOfFriendsFitInAFrame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		reader := wordy(t, s)
		own := player.DeviceID(reader.Token())
		link := func(from, to string) {
			_, err := s.Node.Host.Players.Change(t.Context(), from, func(p *stored.Profile) {
				p.Friends = append(p.Friends, &stored.Friend{Player: to, Bond: stored.Bond_BOND_MUTUAL, Wins: 8888, Losses: 8888, Draws: 8888})
			})
			fine(t, err)
		}
		var others []*tv
		for i := range 14 {
			others = append(others, wordy(t, s))
			link(own, player.DeviceID(others[i].Token()))
			link(player.DeviceID(others[i].Token()), own)
		}
		pageThrough := func() {
			for range 3 {
				reader.Press(right)
			}
		}
		openFriends(reader)
		pageThrough()
		for _, other := range others[:6] {
			wait(time.Second)
			challengeFirst(other)
		}
		for _, other := range others {
			other.SwitchOff()
		}
		pageThrough()
		backHome(reader)
		reader.Expect("home", "5 challenges wait")
		reader.Choose("invitations.open")
		pageThrough()
	})
}
