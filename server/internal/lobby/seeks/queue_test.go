package seeks

import (
	"errors"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func TestAnyClockMeetsEveryoneAtOnce(t *testing.T) {
	inQueue(t, func(r *rig) {
		equal(r, "with a clock", r.paired(r.seek(Wishes{}), r.seek(rapid)).Setup.GetTimeControl().GetInitialSeconds(), 600)
		equal(r, "with none", r.paired(r.seek(Wishes{}), r.seek(Wishes{})).Setup.GetTimeControl().GetInitialSeconds(), 300)
		r.wait(2 * remindEvery)
		left, err := r.fuse.Size(r.Context(), roster)
		must(r, err)
		equal(r, "left in the roster", left, 0)
		equal(r, "counted", r.queue.Counts(r.Context()).tickets, 0)
	})
}

func TestOtherClocksAreProposedUntilDeclined(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, bob := r.seek(rapid), r.seek(blitz)
		since := bob.state().Since
		r.wait(otherClocksAfter - time.Second)
		r.waiting(ann, bob)
		r.wait(time.Second)
		equal(r, "the clock is the longer waiter's", bob.state().Proposal.Control.GetInitialSeconds(), 600)
		ann.accept()
		bob.decline()
		r.wait(time.Hour)
		r.waiting(ann, bob)
		equal(r, "the place", bob.state().Since, since)

		bob.Leave(r.Context())
		eve := r.seek(blitz)
		r.wait(otherClocksAfter)
		ann.accept()
		equal(r, "a game with one answer", ann.state().Game, "")
		eve.accept()
		r.paired(ann, eve)
	})
}

func TestAProposalOfAnotherClockYieldsToTheSeekersOwn(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, bob := r.seek(rapid), r.seek(blitz)
		r.wait(otherClocksAfter)
		ann.accept()
		r.paired(bob, r.seek(blitz))
		r.waiting(ann)
	})
}

func TestWhoAcceptedABusyPlayerKeepsTheirPlace(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, bob := r.seek(busy), r.seek(blitz)
		since := bob.state().Since
		bob.accept()
		r.wait(answerWithin)
		r.waiting(ann, bob)
		equal(r, "who accepted", bob.state(), State{Since: since})
		equal(r, "who did not", ann.state().Held, HeldForMiss)
		r.wait(missHold)
		ann.accept()
		bob.accept()
		r.paired(ann, bob)
	})
}

func TestAProposalThatRanOutInAnOutageHoldsNobodyBack(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, _ := r.seek(busy), r.seek(blitz)
		r.flaky.SetDown(true)
		r.wait(2 * answerWithin)
		r.flaky.SetDown(false)
		r.wait(2 * time.Second)
		equal(r, "proposed again", ann.state().Proposal != nil, true)
	})
}

func TestABlockEndsAProposal(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, bob := r.seek(busy), r.seek(blitz)
		_, err := r.queue.Players.Update(r.Context(), bob.id, func(p *stored.Profile) { p.Blocked = []*stored.Occupant{{Device: ann.id}} })
		must(r, err)
		bob.accept()
		r.waiting(ann, bob)
	})
}

func TestFairyGamesAreApartAndUnrated(t *testing.T) {
	inQueue(t, func(r *rig) {
		fairy := Wishes{Variant: &stored.Variant{Id: "grand"}}
		ann, bob := r.seek(fairy), r.seek(blitz)
		r.wait(time.Minute)
		people, _ := r.queue.Counts(r.Context()).At("grand", nil)
		equal(r, "counted", people, 1)
		setup := r.paired(ann, r.seek(fairy)).Setup
		equal(r, "variant", setup.GetVariant().GetId(), "grand")
		equal(r, "rated", setup.GetRated(), false)
		equal(r, "Dice Chess is rated", r.paired(bob, r.seek(blitz)).Setup.GetRated(), true)
	})
}

func TestBotsMeetOnlyThoseWhoAllowThemAndComeSecond(t *testing.T) {
	inQueue(t, func(r *rig) {
		robot, open := Wishes{Bot: true, AllowsBots: true}, Wishes{AllowsBots: true}
		first, second, ann := r.seek(robot), r.seek(robot), r.seek(blitz)
		r.wait(time.Minute)
		r.waiting(first, second, ann)
		r.paired(ann, r.seek(open))

		bob := r.seek(open)
		r.waiting(bob)
		r.wait(botsAfter)
		game := r.paired(bob, first)
		equal(r, "rated", game.Setup.GetRated(), false)
		equal(r, "White is labelled", game.White.GetProgram(), game.White.Player() == first.id)
		equal(r, "Black is labelled", game.Black.GetProgram(), game.Black.Player() == first.id)
	})
}

func TestAnEndedConnectionCannotTakeOutItsSuccessorsTicket(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann := r.seek(blitz)
		old := ann.Seek
		r.waiting(ann.seek(blitz))
		old.Suspend(r.Context())
		equal(r, "the next seeker has a game", r.seek(blitz).state().Game != "", true)
	})
}

func TestAPlaceIsKeptForAMinuteAfterALostConnection(t *testing.T) {
	suspend := func(s *seeker) { s.Suspend(s.r.Context()) }
	for name, c := range map[string]struct {
		end  func(*seeker)
		away time.Duration
		kept bool
	}{
		"a dropped link": {suspend, placeLife - time.Second, true},
		"a dead node":    {func(s *seeker) { s.r.stop(); s.r.start() }, placeLife - time.Second, true},
		"a long absence": {suspend, placeLife + time.Second, false},
		"giving up":      {func(s *seeker) { s.Leave(s.r.Context()) }, time.Second, false},
	} {
		t.Run(name, func(t *testing.T) {
			inQueue(t, func(r *rig) {
				ann := r.seek(blitz)
				since := ann.state().Since
				r.wait(time.Hour)
				c.end(ann)
				bob := r.seek(blitz)
				r.wait(c.away)
				r.waiting(bob)
				bob.Leave(r.Context())
				equal(r, "the place is kept", ann.seek(blitz).state().Since.Equal(since), c.kept)
				r.paired(ann, r.seek(blitz))
			})
		})
	}
}

func TestWhoDropsDuringAProposalFreesTheOtherAndRemembersWhomTheyDeclined(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, bob := r.seek(busy), r.seek(blitz)
		ann.Suspend(r.Context())
		r.waiting(bob)
		ann.seek(busy).decline()
		ann.Suspend(r.Context())
		r.waiting(ann.seek(busy), bob)
	})
}

func TestATicketThatCouldNotBeTakenOutGoesWhenTheStoreIsBack(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann := r.seek(blitz)
		r.flaky.SetDown(true)
		ann.Leave(r.Context())
		r.wait(time.Minute)
		r.flaky.SetDown(false)
		r.wait(2 * leaveRetry)
		r.waiting(r.seek(blitz))
	})
}

func TestAPairOnAFullServerIsToldAndOneWhoLeavesFreesTheOther(t *testing.T) {
	inQueue(t, func(r *rig) {
		r.refusal = errQueueFull
		ann, bob := r.seek(blitz), r.seek(blitz)
		_, err := ann.check()
		refusal, _ := text.RefusalOf(err)
		equal(r, "reason", refusal.GetReason(), pb.Reason_REASON_SERVER_FULL)
		equal(r, "the game left", bob.Leave(r.Context()), "")
		r.waiting(ann)
	})
}

func TestNobodyIsPairedTwiceWhereverTheNodeDies(t *testing.T) {
	for _, wishes := range []Wishes{blitz, busy} {
		for writes, blown := 0, true; blown; writes++ {
			inQueue(t, func(r *rig) {
				seekers := []*seeker{r.player(), r.player(), r.player(), r.player()}
				search := func() {
					for _, s := range seekers {
						s.Seek, s.wishes = r.queue.Seek(), wishes
					}
					for range 4 {
						for _, s := range seekers {
							if state, _ := s.check(); state.Proposal != nil {
								_ = s.Accept(r.Context(), state.Proposal.ID)
							}
							r.wait(0)
						}
					}
				}
				r.fuse.Light(writes)
				search()
				r.stop()
				blown = r.fuse.Mend()
				r.start()
				search()
				seats := map[string]int{}
				for _, s := range seekers {
					seats[s.state().Game]++
				}
				if len(r.games) != 2 || len(seats) != 2 || seats[""] > 0 {
					r.Errorf("killed after %d writes: %d games, and the seats are %v", writes, len(r.games), seats)
				}
			})
		}
	}
}

func TestAStalledPairerCannotFinishAPairingThatWasUndone(t *testing.T) {
	inQueue(t, func(r *rig) {
		ann, bob := r.seek(blitz), r.seek(rapid)
		tickets := r.queue.tickets
		a, _ := tickets.read(r.Context(), ann.id)
		b, _ := tickets.read(r.Context(), bob.id)
		pairing := newPairing(a.Ticket, b.Ticket, time.Now())
		give := func(t *stored.Ticket) { t.Pairing = pairing }
		_, err := tickets.swap(r.Context(), a, give)
		must(r, err)
		ann.state()
		r.waiting(ann)
		_, err = tickets.swap(r.Context(), b, give)
		equal(r, "the second half is refused", errors.Is(err, store.ErrConflict), true)
	})
}
