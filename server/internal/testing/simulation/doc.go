// Package simulation holds a seeded test of whole clusters: the real nodes and
// playing clients, under a fake clock, on a store and a bus that misbehave.
// With an odd seed, the store also loses writes that it has acknowledged.
//
//	go test ./server/internal/testing/simulation -seeds 500
//	go test ./server/internal/testing/simulation -first 137 -seeds 1 -count 20
//
// A seed fixes when each node fails and how, and the streams from which delays,
// losses, dice and keys are drawn. Go's scheduler decides which goroutine draws
// first, and node ids, epochs and the bots' choices are not seeded. So a seed
// repeats a kind of run, and a failure may take several tries to show again.
package simulation
