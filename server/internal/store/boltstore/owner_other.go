//go:build !unix

package boltstore

// inheritOwner has nothing to do where a new file takes its folder's permissions.
func inheritOwner(func(user, group int) error, ...string) error { return nil }
