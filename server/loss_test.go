package server

import (
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestTVsPlayOnAfterRedisLosesItsData(t *testing.T) {
	for name, lose := range map[string]func(*storetest.RedisServer){
		"FLUSHALL":  func(redis *storetest.RedisServer) { redis.Do("FLUSHALL") },
		"a restart": func(redis *storetest.RedisServer) { redis.Kill(); redis.Revive() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := storetest.StartRedis(t, storetest.Guard{}, "appendonly no", `save ""`)
			s := start(t, Config{RedisURL: redis.URL})
			white, black := s.match(t, "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1 QQQ")
			idle := s.dial(t, false)
			lose(redis)

			told := func(id string) func(*pb.View) bool {
				return func(v *pb.View) bool { return v.GetScreen().GetNotice().GetId() == id }
			}
			await(t, white, told("notice.game_and_data_gone"))
			await(t, black, told("notice.game_and_data_gone"))
			await(t, idle, told("notice.data_gone"))
			must(t, idle.Create(bounded(t), &pb.Create{Mode: pb.Mode_MODE_ONLINE}))
			must(t, white.Join(bounded(t), idle.View().GetTable().GetCode()))
		})
	}
}
