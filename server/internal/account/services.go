package account

// Services are all that this package does for a node.
type Services struct {
	Gate       *Gate
	Departures *Departures
	Exports    *Exports
	Histories  Histories
}
