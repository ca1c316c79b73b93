package server

import (
	"errors"
	"net/netip"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/game"
)

// Config describes a server. Set exactly one of DataDir and RedisURL.
type Config struct {
	// Listen is the address for players, such as ":8080". Only the function Listen uses it.
	Listen string
	// AdminListen is the address for the console, metrics, profiles and the list of rooms.
	// When empty, there is none.
	AdminListen string
	// TLSCertFile and TLSKeyFile are PEM files. With them, players are served HTTPS.
	// When their content changes, new connections get the new certificate.
	TLSCertFile, TLSKeyFile string

	// DataDir is the folder of the embedded store.
	DataDir string
	// RedisURL is a Redis server, Sentinel set or Cluster.
	RedisURL string
	// ArchiveURL is a PostgreSQL database to which finished games move. When empty, they stay in the store.
	ArchiveURL string
	// KeepGames is how long a finished game is kept. Zero means 90 days, and [KeepForEver] or any negative value for ever.
	KeepGames time.Duration
	// ConfirmKeepGames must repeat a KeepGames that is shorter than the store's games have been kept
	// for so far. Without it the server logs a warning, and goes on with the longer time.
	ConfirmKeepGames time.Duration

	// VariantsDir is a file or a folder of fairy games to offer beside the shipped ones, or empty.
	VariantsDir string
	// Games are board games written in Go, up to 64, which head the menu of other
	// games. Give every node of a cluster the same ones.
	Games []game.Rules

	// PublicURL starts every link and QR code. It may have a path, which a
	// proxy may strip or keep. When empty, links use the address by which each client came.
	PublicURL string
	// Origins lists foreign web pages that may connect, or "*" for all.
	Origins []string
	// TrustedProxies are believed about their clients' addresses.
	TrustedProxies []netip.Prefix

	// Operator is shown on the About screen.
	Operator Operator
	// BlockedWords are words or phrases that no new name may hold, beside the built-in
	// ones. Case, accents and look-alike letters make no difference.
	BlockedWords []string
	// LanguageFiles add languages, or change the wordings of those that are shipped.
	// Each is named after its language, as in "fr.toml"; docs/languages.md has the format.
	LanguageFiles []string
	// Auth lets players sign in with the operator's own accounts.
	Auth Auth
	// Webhook is told of games and reports. Give every node of a cluster the same one.
	Webhook Webhook
	// APIKeys open the keyed routes of the API under /api/v1. With none, those refuse
	// everything. Each should be 32 random characters or more.
	APIKeys []string

	// DrainDelay is how long a stopping server is unready before it moves its
	// clients: time for a load balancer to notice.
	DrainDelay time.Duration

	Limits Limits
	// RefuseWhenStrained refuses new games while those in play fill the cores. It judges by the CPU time of the whole process.
	RefuseWhenStrained bool
	// Log may be nil.
	Log *zap.Logger
}

// Auth says how a greeting's credential, a JWT, is checked. With neither Secret nor
// JWKS every credential is refused. A greeting without one is always let in.
type Auth struct {
	// Secret checks HS256. It should be 32 random bytes or more.
	Secret string
	// JWKS is the URL of the public keys that check RSA, ECDSA and Ed25519 signatures.
	JWKS string
	// Issuer and Audience, unless empty, must be the credential's iss and among its aud.
	Issuer, Audience string
}

// Webhook is an endpoint that takes events, signed as Standard Webhooks are. Set both fields or neither.
type Webhook struct {
	URL string
	// Secret is "whsec_" and then the key in base64. The key should be 32 random bytes.
	Secret string
}

// Limits protect a server. A zero field means no limit.
type Limits struct {
	SocketsPerAddress int
	// DevicesPerHour limits the new identities of one address.
	DevicesPerHour int
	// InputsPerSecond is for one socket.
	InputsPerSecond int
	// GuessesPerMinute limits the wrong codes tried from one address, and apart from them its wrong API keys.
	GuessesPerMinute int
	// GamesPerMinute limits the games that one device creates. An address may create 100 times as many.
	GamesPerMinute int
	// ImportsPerHour limits the games that one address uploads.
	ImportsPerHour    int
	SpectatorsPerRoom int
	// Rooms limits the rooms in this server's memory.
	Rooms int
	// GreetingTime is how long a new socket may stay silent.
	GreetingTime time.Duration
	// RequestsPerMinute limits the API's requests from one address that have no key.
	RequestsPerMinute int
	// KeyedRequestsPerMinute limits those of one key.
	KeyedRequestsPerMinute int
}

func (l Limits) check() error {
	least := min(l.SocketsPerAddress, l.DevicesPerHour, l.InputsPerSecond, l.GuessesPerMinute, l.GamesPerMinute, l.ImportsPerHour, l.SpectatorsPerRoom, l.Rooms, l.RequestsPerMinute, l.KeyedRequestsPerMinute)
	if least < 0 || l.GreetingTime < 0 {
		return errors.New("a limit cannot be negative; 0 lifts it")
	}
	return nil
}
