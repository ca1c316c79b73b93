// Package chaos has only tests. They run the rollroom program on real Redis,
// play games by raw keys while processes and links fail, and compare what the
// clients saw with what is stored. docs/faults.md describes them.
package chaos
