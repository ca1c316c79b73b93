package moderation

import (
	"math"
	"time"

	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Player is what an operator sees of one.
type Player struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Rating      int    `json:"rating"`
	Provisional bool   `json:"provisional"`
	LastSeen    string `json:"lastSeen"`       // a date
	Game        string `json:"game,omitempty"` // the unfinished one
	Ban         *Ban   `json:"ban,omitempty"`
}

// Ban is one that is in force.
type Ban struct {
	Reason string    `json:"reason"`
	Until  time.Time `json:"until"`
}

// Report is a stored.Report as an operator sees it.
type Report struct {
	ID       string    `json:"id"`
	At       time.Time `json:"at"`
	Player   string    `json:"player"`
	Name     string    `json:"name"`
	Reason   string    `json:"reason"`
	Game     string    `json:"game,omitempty"`
	Reporter string    `json:"reporter,omitempty"`
	Closed   bool      `json:"closed"`
}

// Act is a stored.Act as an operator sees it.
type Act struct {
	ID     string    `json:"id"`
	At     time.Time `json:"at"`
	Kind   string    `json:"act"`
	Player string    `json:"player"`
	Name   string    `json:"name,omitempty"`
	Detail string    `json:"detail,omitempty"`
	Until  time.Time `json:"until,omitzero"`
}

// DescribePlayer returns what an operator sees of a profile.
func DescribePlayer(id string, p *stored.Profile) Player {
	described := Player{
		ID: id, Name: p.GetName(), Game: p.GetGame(),
		Rating: int(math.Round(p.GetRating().GetValue())), Provisional: rating.Provisional(p.GetRating()),
		LastSeen: time.Unix(0, 0).UTC().AddDate(0, 0, int(p.GetSeenDay())).Format(time.DateOnly),
	}
	if p.BannedAt(time.Now()) {
		described.Ban = &Ban{Reason: p.GetBan().GetReason(), Until: p.GetBan().Until()}
	}
	return described
}

func describeReport(r *stored.Report) Report {
	return Report{
		ID: r.GetId(), At: timeOf(r.GetUnixMs()), Player: r.GetPlayer(), Name: r.GetName(),
		Reason: r.GetReason(), Game: r.GetGame(), Reporter: r.GetReporter(), Closed: r.GetClosed(),
	}
}

func describeAct(a *stored.Act) Act {
	return Act{ID: a.GetId(), At: timeOf(a.GetUnixMs()), Kind: a.GetKind(), Player: a.GetPlayer(), Name: a.GetName(), Detail: a.GetDetail(), Until: timeOf(a.GetUntilUnixMs())}
}

func timeOf(unixMs int64) time.Time {
	if unixMs == 0 {
		return time.Time{}
	}
	return time.UnixMilli(unixMs).UTC()
}
