package metrics

import (
	"context"
	"net/http"
	"time"
)

// measurePatience keeps a store that hangs from costing a scrape its other metrics.
const measurePatience = time.Second

// BeforeScrape adds a function that sets gauges which cost too much to keep current.
// Call it before the set is served.
func (s *Set) BeforeScrape(measure func(context.Context)) { s.measures = append(s.measures, measure) }

func (s *Set) measuring(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), measurePatience)
		defer cancel()
		for _, measure := range s.measures {
			measure(ctx)
		}
		next.ServeHTTP(w, r)
	})
}
