package player

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
)

// randomDigits returns a code that any remote can type.
func randomDigits(count int) string {
	n, _ := rand.Int(rand.Reader, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(count)), nil)) // rand.Reader never fails
	return fmt.Sprintf("%0*d", count, n)
}

// digest is all that is stored of a code.
func digest(code string) string {
	sum := sha256.Sum256([]byte(code))
	return hex.EncodeToString(sum[:])
}
