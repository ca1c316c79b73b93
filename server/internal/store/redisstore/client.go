package redisstore

import (
	"cmp"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	// socketLimit is the default for one dial, read or write.
	socketLimit = time.Second

	// dialAttempts is one because a command's own retries dial again.
	dialAttempts = 1

	// slotMapLife is how long a Cluster's map of slots is used before it is read
	// again. A dead primary sends no redirection, so only this finds its successor.
	slotMapLife = 250 * time.Millisecond

	// replicasOption is ours; every other option of a URL is go-redis's.
	replicasOption = "wait_replicas"
)

// These errors do not quote the URL, as net/url's do: when it is malformed, any
// part of it may be the password.
var (
	errMalformed = errors.New("write it as redis://[user:password@]host[:port][/database], with any of / ? # % @ in the password percent-encoded")
	errScheme    = errors.New("it must start with redis://, redis+sentinel:// or redis+cluster://, or with rediss in place of redis for TLS")
	errOption    = errors.New("its database number or one of its options is not valid")
)

var errReplicaReads = errors.New("remove the option that reads from replicas, which can be behind")

// newStore returns a store that has not yet connected, and an address that is
// safe to show.
func newStore(rawURL string) (s *Store, address string, err error) {
	u, err := url.Parse(strings.TrimSpace(rawURL))
	if err != nil || u.Host == "" || u.Fragment != "" || strings.Contains(u.Path+u.RawQuery, "@") {
		return nil, "", errMalformed
	}
	s = &Store{}
	s.lanes = lanes{send: s.trip, busy: map[*redis.Client]lane{}}
	if options := u.Query(); options.Has(replicasOption) {
		if s.replicas, err = strconv.Atoi(options.Get(replicasOption)); err != nil || s.replicas < 0 {
			return nil, "", errOption
		}
		options.Del(replicasOption)
		u.RawQuery = options.Encode()
	}
	var newClient func(url string) (redis.UniversalClient, error)
	switch u.Scheme {
	case "redis", "rediss":
		newClient = singleClient
	case "redis+sentinel", "rediss+sentinel":
		u.Scheme = strings.TrimSuffix(u.Scheme, "+sentinel")
		newClient = sentinelClient
	case "redis+cluster", "rediss+cluster":
		u.Scheme = strings.TrimSuffix(u.Scheme, "+cluster")
		newClient = clusterClient
	default:
		return nil, "", errScheme
	}
	if s.client, err = newClient(u.String()); err == nil {
		s.urgent, err = newClient(u.String())
	}
	if err == nil {
		s.bulk, err = s.client.AutoPipeline()
	}
	return s, u.Host, err
}

func singleClient(url string) (redis.UniversalClient, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		return nil, errOption
	}
	options.ContextTimeoutEnabled = true
	options.DialerRetries = cmp.Or(options.DialerRetries, dialAttempts)
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	shorten(&options.DialTimeout, &options.ReadTimeout, &options.WriteTimeout)
	return redis.NewClient(options), nil
}

func sentinelClient(url string) (redis.UniversalClient, error) {
	options, err := redis.ParseFailoverURL(url)
	if err != nil {
		return nil, errOption
	}
	if options.MasterName == "" {
		return nil, errors.New("a Sentinel URL needs ?master_name=NAME")
	}
	if options.ReplicaOnly || options.RouteByLatency || options.RouteRandomly {
		return nil, errReplicaReads
	}
	options.ContextTimeoutEnabled = true
	options.DialerRetries = cmp.Or(options.DialerRetries, dialAttempts)
	shorten(&options.DialTimeout, &options.ReadTimeout, &options.WriteTimeout)
	return redis.NewFailoverClient(options), nil
}

func clusterClient(url string) (redis.UniversalClient, error) {
	options, err := redis.ParseClusterURL(url)
	if err != nil {
		return nil, errOption
	}
	if options.ReadOnly || options.RouteByLatency || options.RouteRandomly {
		return nil, errReplicaReads
	}
	options.ContextTimeoutEnabled = true
	options.DialerRetries = cmp.Or(options.DialerRetries, dialAttempts)
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	shorten(&options.DialTimeout, &options.ReadTimeout, &options.WriteTimeout)
	options.ClusterStateReloadInterval = slotMapLife
	return redis.NewClusterClient(options), nil
}

// shorten sets the time-outs that the URL leaves open.
func shorten(timeouts ...*time.Duration) {
	for _, timeout := range timeouts {
		*timeout = cmp.Or(*timeout, socketLimit)
	}
}
