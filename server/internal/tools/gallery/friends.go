package main

import (
	"strconv"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// addFriends gives a profile every kind of friend, request and block. Bob gets a second invitation too.
func addFriends(profile *stored.Profile, player string) {
	add := func(id string, bond stored.Bond) {
		profile.Friends = append(profile.Friends, &stored.Friend{Player: id, Name: widestName, Bond: bond, Wins: 888, Losses: 888, Draws: 888})
	}
	add("asker", stored.Bond_BOND_RECEIVED)
	add("asked", stored.Bond_BOND_SENT)
	for i := range listLength {
		add("friend"+strconv.Itoa(i), stored.Bond_BOND_MUTUAL)
	}
	profile.Blocked = []*stored.Occupant{occupant("blocked")}
	profile.Invite.Host = "friend2"
	if player == bob {
		profile.EarlierInvites = []*stored.Invite{{Game: gameID(3), From: widestName, ExpiresUnixMs: tomorrow}}
	}
}

func challengeTurnedDown() *match {
	draft := online(ratedSetup(""))
	draft.Black, draft.Invited = nil, bob
	return begin(draft).do(bob, stage.Command{Verb: stage.TurnDown})
}

// arrangedMatch is seen with no player, and then with one.
func arrangedMatch() *match {
	draft := online(&stored.Setup{Mode: pb.Mode_MODE_ONLINE})
	draft.White, draft.Black, draft.Booking = nil, nil, &stored.Booking{White: &stored.BookedSeat{}, Black: &stored.BookedSeat{}}
	return begin(draft).do(bob, stage.Command{Verb: stage.SitAt, Option: int(pb.Side_SIDE_BLACK), Occupant: occupant(bob)})
}

// talkativeMatch has a phrase from each player, on the board and on the result.
func talkativeMatch() *match {
	say := stage.Command{Verb: stage.Say, Option: int(stage.Unlucky)}
	m := begin(online(ratedSetup(pawns))).do(ann, say).do(bob, say)
	mover, _ := m.playTo(2)
	m.do(mover, stage.Command{Verb: stage.Resign})
	m.apply([]*stored.Event{{Kind: &stored.Event_Settled{Settled: &stored.Settled{WhiteChange: -188, BlackChange: 188}}}})
	return m
}
