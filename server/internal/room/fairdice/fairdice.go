// Package fairdice derives dice that neither the server nor a player can
// choose. The server commits to a secret, each seat then adds a seed, and
// anyone can recompute the rolls once the secret is revealed.
package fairdice

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// SecretSize is the length of a secret in bytes.
const SecretSize = 32

// unbiased is the largest multiple of six that fits in a byte.
const unbiased = 252

// Commitment returns the SHA-256 of the secret, in hex.
func Commitment(secret []byte) string {
	sum := sha256.Sum256(secret)
	return hex.EncodeToString(sum[:])
}

// Roll returns the three faces, each 1 to 6, of a game's roll number index, from 0.
func Roll(secret []byte, whiteSeed, blackSeed string, index int) []byte {
	var message []byte
	for _, seed := range []string{whiteSeed, blackSeed} {
		message = binary.BigEndian.AppendUint32(message, uint32(len(seed)))
		message = append(message, seed...)
	}
	message = binary.BigEndian.AppendUint64(message, uint64(index))

	faces := make([]byte, 0, 3)
	for block := uint32(0); len(faces) < 3; block++ {
		for _, b := range sign(secret, binary.BigEndian.AppendUint32(message, block)) {
			if b < unbiased && len(faces) < 3 {
				faces = append(faces, b%6+1)
			}
		}
	}
	return faces
}

// StandIn returns the seed for a seat that sent none. It follows from the
// secret, so the commitment already fixes it.
func StandIn(secret []byte, seat string) string {
	return hex.EncodeToString(sign(secret, []byte("stand-in "+seat))[:16])
}

func sign(secret, message []byte) []byte {
	mac := hmac.New(sha256.New, secret)
	mac.Write(message)
	return mac.Sum(nil)
}
