// Package rating is Glickman's Glicko-2 system, with each game as a rating period of its own.
package rating

import (
	"math"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	centre        = 1500.0
	scale         = 173.7178 // between the usual scale and the system's own
	maxDeviation  = 350.0
	minDeviation  = 45.0 // keeps a busy player's rating moving
	provisionalAt = 150.0
	minValue      = 100.0
	volatility    = 0.06
	tau           = 0.5 // how fast the volatility may change
	tolerance     = 1e-6
	idlePeriod    = 7 * 24 * time.Hour // each of these without a game widens the deviation
)

// Initial returns the rating of a newcomer.
func Initial() *stored.Rating {
	return &stored.Rating{Value: centre, Deviation: maxDeviation, Volatility: volatility}
}

// Provisional reports whether a rating rests on too few games to be ranked.
func Provisional(r *stored.Rating) bool { return r.GetDeviation() > provisionalAt }

// Game is one result: a score of 1, ½ or 0 against an opponent.
type Game struct {
	Opponent *stored.Rating
	Score    float64
}

// After returns the rating that follows from games that ended at that time.
func After(before *stored.Rating, at time.Time, games ...Game) *stored.Rating {
	if len(games) == 0 {
		return before
	}
	mu, phi, sigma := (before.GetValue()-centre)/scale, before.GetDeviation()/scale, before.GetVolatility()
	if last := before.GetUnixMs(); last != 0 {
		idle := max(float64(at.Sub(time.UnixMilli(last))/idlePeriod), 0)
		phi = min(math.Sqrt(phi*phi+idle*sigma*sigma), maxDeviation/scale)
	}

	var information, surprise float64
	for _, game := range games {
		theirs := game.Opponent.GetDeviation() / scale
		weight := 1 / math.Sqrt(1+3*theirs*theirs/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(mu-(game.Opponent.GetValue()-centre)/scale)))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (game.Score - expected)
	}

	sigma = nextVolatility(phi, sigma, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return &stored.Rating{
		Value:      max(centre+scale*(mu+phi*phi*surprise), minValue),
		Deviation:  min(max(scale*phi, minDeviation), maxDeviation),
		Volatility: sigma,
		UnixMs:     at.UnixMilli(),
	}
}

// nextVolatility finds the root of the system's equation in x = ln σ² by bisection.
func nextVolatility(phi, sigma, variance, improvement float64) float64 {
	start := math.Log(sigma * sigma)
	f := func(x float64) float64 {
		spread := phi*phi + variance + math.Exp(x)
		return math.Exp(x)*(improvement*improvement-spread)/(2*spread*spread) - (x-start)/(tau*tau)
	}
	// The first term lies above -½, and falls below the second as x grows.
	low, high := start-tau, start+tau
	for f(high) > 0 {
		high += tau
	}
	for high-low > tolerance {
		if middle := (low + high) / 2; f(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Exp(low / 2)
}
